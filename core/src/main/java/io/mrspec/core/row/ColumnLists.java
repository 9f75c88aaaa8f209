package io.mrspec.core.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Carries columns to a job's tasks, in its configuration. */
public final class ColumnLists {
  /** The columns of the rows that a job gives. */
  public static final String RESULT = "mrspec.rows.result";

  /** In a map task, which of the job's inputs it reads, from 0. */
  public static final String INPUT_OF_TASK = "mrspec.rows.input-of-task";

  private ColumnLists() {}

  /** The key of the columns that one of a job's inputs has. */
  public static String ofInput(int index) {
    return "mrspec.rows.input." + index + ".columns";
  }

  public static void write(Configuration conf, String key, List<Column> columns) {
    conf.set(key, encode(columns));
  }

  public static Optional<List<Column>> read(Configuration conf, String key) {
    return Optional.ofNullable(conf.getRaw(key)).map(ColumnLists::decode);
  }

  /** As text that holds nothing which Hadoop would expand. */
  public static String encode(List<Column> columns) {
    return columns.stream()
        .map(
            each ->
                each.type().name()
                    + (each.isAsRead() ? ":as-read:" : each.isUntyped() ? ":untyped:" : "::")
                    + URLEncoder.encode(each.name(), UTF_8))
        .collect(joining(",", "[", "]"));
  }

  public static List<Column> decode(String text) {
    String list = text.substring(1, text.length() - 1);
    return list.isEmpty()
        ? List.of()
        : List.of(list.split(",")).stream().map(ColumnLists::column).toList();
  }

  private static Column column(String text) {
    String[] pieces = text.split(":", -1);
    Column column = Column.of(URLDecoder.decode(pieces[2], UTF_8), Column.Type.valueOf(pieces[0]));
    return switch (pieces[1]) {
      case "as-read" -> column.asRead();
      case "untyped" -> Column.untyped(column.name());
      default -> column;
    };
  }
}
