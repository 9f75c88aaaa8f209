package io.mrspec.core.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.format.CellParser;
import io.mrspec.core.format.Evidence;
import io.mrspec.core.format.FileFormat;
import io.mrspec.core.format.InputOptions;
import io.mrspec.core.format.Names;
import io.mrspec.core.input.BadInputException;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.text.Shown;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The columns that folders such as {@code day=2026-01-31} give an input. It opens no file. */
public final class Folders {
  /** How Hive, Spark and DuckDB name the folder of a missing value. */
  private static final Set<String> MISSING = Set.of("__HIVE_DEFAULT_PARTITION__", "NULL");

  /** One folder's name and value. */
  private record Label(String name, String value) {}

  private final List<Column> columns;
  private final InputOptions options;
  private final int countAbove;
  private final int depth;
  private final List<FileStatus> files;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final Map<String, CellParser> parsers = new HashMap<>();

  /**
   * Takes columns whose types are known.
   *
   * @param countAbove so many of the last columns are not from below the input
   * @param depth that of the folder that holds all of the input
   */
  Folders(
      List<Column> columns,
      InputOptions options,
      int countAbove,
      int depth,
      List<FileStatus> files) {
    this.columns = List.copyOf(columns);
    this.options = options;
    this.countAbove = countAbove;
    this.depth = depth;
    this.files = files;
    columns.forEach(column -> indexes.put(column.name(), indexes.size()));
  }

  /**
   * Looks at the paths below the folder that holds all of the input.
   *
   * @param roots the files and folders that the user named or matched
   * @param files all the files in them
   * @throws BadInputException if a folder's value is not of the type that the user gave
   */
  public static Folders of(List<Path> roots, List<FileStatus> files, InputOptions options)
      throws IOException {
    int depth = sharedDepth(roots);
    return new Folders(
        columnsOf(files, options, depth, Integer.MAX_VALUE), options, 0, depth, files);
  }

  public List<Column> columns() {
    return columns;
  }

  /** Sets a file's values in one row of a cleared batch, in those columns that the batch has. */
  public void fill(Path file, Batch batch, int row) {
    for (Column column : columns) {
      if (batch.columns().stream().anyMatch(each -> each.name().equals(column.name()))) {
        fill(file, column, batch.vectorOf(column), row);
      }
    }
  }

  /** False if the column is not the folders', or no folder of this file has it. */
  boolean fill(Path file, Column column, Vector into, int row) {
    Integer index = indexes.get(column.name());
    if (index == null) {
      return false;
    }
    int from = index >= columns.size() - countAbove ? 0 : depth;
    Label label = labelsOf(file, from, Integer.MAX_VALUE).get(Names.fold(column.name()));
    if (label != null) {
      parsers
          .computeIfAbsent(column.name(), name -> parserOf(column, options))
          .parse(new Bytes().append(label.value), into, row);
    }
    return label != null;
  }

  /** For a column that files have too: one in no such folder would lose its own values. */
  void requireInAll(String name, List<FileStatus> read) throws BadInputException {
    for (FileStatus file : read) {
      if (!labelsOf(file.getPath(), depth, Integer.MAX_VALUE).containsKey(Names.fold(name))) {
        throw new BadInputException(
            "both files and folders give the column "
                + Names.listed(List.of(name))
                + ", but "
                + Shown.text(file.getPath().toUri().getPath())
                + " lies in no such folder; move it into one, or read it as another input");
      }
    }
  }

  boolean has(Column column) {
    return indexes.containsKey(column.name());
  }

  /** With some columns of the folder that holds all of the input, and of the folders above that. */
  Folders withAbove(Predicate<String> isWanted) throws BadInputException {
    List<Column> all = new ArrayList<>(columns);
    for (Column column :
        columnsOf(files.subList(0, Math.min(1, files.size())), options, 0, depth)) {
      if (isWanted.test(column.name())) {
        all.add(column);
      }
    }
    return new Folders(all, options, all.size() - columns.size(), depth, files);
  }

  int countAbove() {
    return countAbove;
  }

  int depth() {
    return depth;
  }

  List<FileStatus> files() {
    return files;
  }

  private static List<Column> columnsOf(
      List<FileStatus> files, InputOptions options, int from, int to) throws BadInputException {
    Map<String, String> names = new LinkedHashMap<>();
    Map<String, Set<String>> values = new HashMap<>();
    for (FileStatus file : files) {
      labelsOf(file.getPath(), from, to)
          .forEach(
              (folded, label) -> {
                names.putIfAbsent(folded, label.name);
                values.computeIfAbsent(folded, unused -> new LinkedHashSet<>()).add(label.value);
              });
    }
    Map<String, Column.Type> given = new HashMap<>();
    options.givenTypes().forEach((name, type) -> given.put(Names.fold(name), type));
    List<Column> columns = new ArrayList<>();
    for (Map.Entry<String, String> name : names.entrySet()) {
      Set<String> cells = values.getOrDefault(name.getKey(), Set.of());
      Column.Type type = given.get(name.getKey());
      Column column =
          Column.of(name.getValue(), type == null ? typeOf(cells, options) : type).asRead();
      try {
        CellParser parser = parserOf(column, options);
        Vector scratch = column.type().newVector(1);
        cells.forEach(cell -> parser.parse(new Bytes().append(cell), scratch, 0));
      } catch (BadRowException e) {
        if (type != null) {
          throw new BadInputException("in a folder's name, " + e.reason(), e);
        }
        column = Column.text(column.name());
      }
      columns.add(column);
    }
    return columns;
  }

  private static Column.Type typeOf(Set<String> cells, InputOptions options) {
    Evidence evidence = new Evidence(options);
    cells.forEach(cell -> evidence.add(new Bytes().append(cell)));
    return evidence.type();
  }

  private static CellParser parserOf(Column column, InputOptions options) {
    return CellParser.withPoint(column, new FileFormat.Request(List.of(), options));
  }

  /** By their folded names, those of a file's folders of the depths {@code (from, to]}. */
  private static Map<String, Label> labelsOf(Path file, int from, int to) {
    Map<String, Label> labels = new LinkedHashMap<>();
    List<String> parts = partsOf(file);
    for (int index = from; index < Math.min(to, parts.size() - 1); index++) {
      String folder = parts.get(index);
      int sign = folder.indexOf('=');
      if (sign > 0) {
        String value = folder.substring(sign + 1);
        String name = unescaped(folder.substring(0, sign));
        labels.put(
            Names.fold(name), new Label(name, MISSING.contains(value) ? "" : unescaped(value)));
      }
    }
    return labels;
  }

  private static String unescaped(String text) {
    try {
      return text.indexOf('%') < 0 ? text : URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      return text;
    }
  }

  private static int sharedDepth(List<Path> roots) {
    List<String> first = roots.isEmpty() ? List.of() : partsOf(roots.get(0));
    int depth = first.size();
    for (Path root : roots) {
      List<String> parts = partsOf(root);
      int same = 0;
      while (same < Math.min(depth, parts.size()) && parts.get(same).equals(first.get(same))) {
        same++;
      }
      depth = same;
    }
    return depth;
  }

  private static List<String> partsOf(Path path) {
    return Stream.of(path.toUri().getPath().split("/", -1))
        .filter(part -> !part.isEmpty())
        .toList();
  }
}
