package io.mrspec.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.row.Column;
import io.mrspec.core.text.Counts;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The names of columns. */
public final class Names {
  public static final int MAX_COLUMNS = 20_000;

  static final int MOST_LISTED = 40;

  private Names() {}

  /**
   * What the spellings of one name share. It also makes one name of composed and decomposed
   * accents, and of a wrapped and a plain cell. A list of names has lost the spaces at its commas,
   * and may have a name in quotes.
   */
  public static String fold(String name) {
    boolean isAscii = name.getBytes(UTF_8).length == name.length();
    String composed = isAscii ? name : Normalizer.normalize(name, Normalizer.Form.NFKC);
    String plain = composed.replace("\"", "").strip().replace('\n', ' ').toLowerCase(Locale.ROOT);
    return plain.contains(",") ? plain.replace(" ", "") : plain;
  }

  public static Set<String> folded(List<Column> columns) {
    return columns.stream().map(column -> fold(column.name())).collect(Collectors.toSet());
  }

  /** The index of each name, by its folded form. */
  public static Map<String, Integer> indexes(List<String> names) {
    Map<String, Integer> indexes = new HashMap<>();
    for (int index = 0; index < names.size(); index++) {
      indexes.putIfAbsent(fold(names.get(index)), index);
    }
    return indexes;
  }

  /** For a message. */
  public static String listed(Collection<String> names) {
    return names.stream()
        .limit(MOST_LISTED)
        .map(name -> "'" + Cells.shown(name) + "'")
        .collect(Collectors.joining(", ", "", names.size() > MOST_LISTED ? ", ..." : ""));
  }

  public static void requireFew(int count, String where) throws BadInputException {
    if (count > MAX_COLUMNS) {
      throw new BadInputException(
          where + ": there are more than the limit of " + Counts.of(MAX_COLUMNS, "column"));
    }
  }

  /**
   * As in DuckDB, an empty first cell is {@code column0}, and a second {@code a} is {@code a_1}.
   */
  public static List<String> unique(List<String> cells) {
    Set<String> written = cells.stream().map(Names::fold).collect(Collectors.toSet());
    Set<String> taken = new HashSet<>();
    Map<String, Integer> repeats = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String cell : cells) {
      String base = cell.isEmpty() ? "column" + names.size() : cell;
      String name = base;
      while ((!name.equals(cell) && written.contains(fold(name))) || !taken.add(fold(name))) {
        name = base + "_" + repeats.merge(fold(base), 1, Integer::sum);
      }
      names.add(name);
    }
    return names;
  }
}
