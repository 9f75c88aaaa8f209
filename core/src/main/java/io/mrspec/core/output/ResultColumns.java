package io.mrspec.core.output;

import io.mrspec.core.output.TableOutputFormat.Format;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.ColumnLists;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/**
 * The columns of a job's files: those of the option {@code columns}, or else the plan's.
 *
 * @param untyped the names of those that take a cell of any type. They stand as text in the list
 * @param arePlanned whether they are the plan's, which the job's batches are known to have
 */
record ResultColumns(List<Column> columns, Set<String> untyped, boolean arePlanned) {
  private static final Set<Column.Type> TYPES = EnumSet.complementOf(EnumSet.of(Column.Type.CELLS));

  static ResultColumns of(Configuration conf) {
    List<String> given = TableOutputFormat.settings(conf).columns();
    if (!given.isEmpty()) {
      return parse(given);
    }
    List<Column> planned = ColumnLists.read(conf, ColumnLists.RESULT).orElse(List.of());
    if (planned.isEmpty()) {
      throw new IllegalArgumentException(
          "the output format 'table' needs names for the job's cells: give its option 'columns'");
    }
    return new ResultColumns(planned, Set.of(), true);
  }

  /** Each item is a name, or {@code name: type}. */
  static ResultColumns parse(List<String> items) {
    List<Column> columns = new ArrayList<>();
    Set<String> untyped = new HashSet<>();
    for (String item : items) {
      int colon = item.lastIndexOf(':');
      if (colon < 0) {
        columns.add(Column.text(item));
        untyped.add(item);
      } else {
        columns.add(Column.of(item.substring(0, colon).strip(), type(item, colon + 1)));
      }
    }
    return new ResultColumns(columns, untyped, false);
  }

  void requireFit(Format format) {
    Set<String> names = new HashSet<>();
    for (Column column : columns) {
      String name = column.name();
      require(arePlanned || !name.isEmpty(), "option 'columns' has an item with no name");
      require(names.add(name), "the result has two columns named '" + name + "'; rename one");
      require(TYPES.contains(column.type()), column + " is more than one cell of a table");
      require(
          format != Format.PARQUET || !untyped.contains(name),
          "Parquet needs each column's type: in option 'columns', write '"
              + name
              + ": TYPE' with one of "
              + TYPES);
    }
  }

  private static Column.Type type(String item, int start) {
    return TYPES.stream()
        .filter(type -> type.toString().equalsIgnoreCase(item.substring(start).strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "option 'columns': the type in '" + item + "' must be one of " + TYPES));
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
