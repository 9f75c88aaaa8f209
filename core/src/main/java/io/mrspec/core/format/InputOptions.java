package io.mrspec.core.format;

import io.mrspec.core.plugin.Option;
import io.mrspec.core.row.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How files of any format are read as rows. Make it a component of your own options record. */
public record InputOptions(
    TableOptions table,
    @Option("The columns' names, for files with no header; or first, if the first row is one")
        List<String> header,
    @Option("Reads lines by a regular expression whose named groups are columns; or access-log")
        Optional<String> pattern,
    @Option(
            "Types for columns, as in zip: text, day: date. Found by a survey of the input if not given")
        List<String> types,
    @Option("More cells that stand for a missing value, as in -, n.a.") List<String> missing) {

  public static final InputOptions DEFAULTS =
      new InputOptions(TableOptions.DEFAULTS, List.of(), Optional.empty(), List.of(), List.of());

  private static final String FIRST = "first";

  /** What the user said of one column. */
  private record Given(String name, Column.Type type, DayOrder order) {}

  /** Throws an {@link IllegalArgumentException} with a message for the user. */
  public InputOptions {
    header = List.copyOf(header);
    types = List.copyOf(types);
    missing = List.copyOf(missing);
    requireDistinct("types", givenIn(types).stream().map(Given::name).toList());
    requireDistinct("header", header);
    if (pattern.isPresent() && (!header.isEmpty() || table.separator().isPresent())) {
      throw new IllegalArgumentException(
          "a 'pattern' finds and names the cells itself, so leave out 'header' and 'separator'");
    }
  }

  /** The types that the user gave, by the names that the user wrote. */
  public Map<String, Column.Type> givenTypes() {
    Map<String, Column.Type> given = new LinkedHashMap<>();
    givenIn(types).forEach(each -> given.put(each.name, each.type));
    return given;
  }

  /** Whether the user has said that a file's first row is its header. */
  boolean isHeaderFirst() {
    return header.size() == 1 && header.get(0).equalsIgnoreCase(FIRST);
  }

  /** The names for files with no header, or none. */
  public List<String> givenNames() {
    return isHeaderFirst() ? List.of() : header.stream().map(InputOptions::unquoted).toList();
  }

  DayOrder orderOf(String column) {
    for (Given given : givenIn(types)) {
      if (Names.fold(given.name).equals(Names.fold(column))) {
        return given.order;
      }
    }
    return DayOrder.UNKNOWN;
  }

  MissingMarks missingMarks() {
    return missing.isEmpty()
        ? MissingMarks.USUAL
        : new MissingMarks(Optional.of(String.join(", ", missing)));
  }

  /** An item with no colon is the start of a name that has a comma. */
  private static List<Given> givenIn(List<String> items) {
    List<Given> given = new ArrayList<>();
    String start = "";
    for (String item : items) {
      int colon = item.lastIndexOf(':');
      if (colon >= 0) {
        given.add(
            given(unquoted(start + item.substring(0, colon)), item.substring(colon + 1).strip()));
      }
      start = colon < 0 && !item.isBlank() ? start + item + ", " : "";
    }
    if (!start.isEmpty()) {
      throw new IllegalArgumentException(
          "option 'types' must be like 'zip: text, day: date', not '"
              + String.join(", ", items)
              + "'");
    }
    return given;
  }

  private static Given given(String name, String text) {
    String words = text.toLowerCase(Locale.ROOT);
    for (Column.Type type : Column.Type.values()) {
      boolean hasDay = type == Column.Type.DATE || type == Column.Type.TIMESTAMP;
      if (words.equals(type.toString()) && type != Column.Type.CELLS && !name.isEmpty()) {
        return new Given(name, type, DayOrder.UNKNOWN);
      }
      if (hasDay && (words.equals(type + " day-first") || words.equals(type + " month-first"))) {
        return new Given(
            name, type, words.contains("day-") ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST);
      }
    }
    throw new IllegalArgumentException(
        "option 'types' must make a column text, number, float, boolean, date or timestamp, not '"
            + name
            + ": "
            + text
            + "'");
  }

  private static String unquoted(String name) {
    String text = name.strip();
    boolean isQuoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
    return isQuoted ? text.substring(1, text.length() - 1).replace("\"\"", "\"") : text;
  }

  private static void requireDistinct(String option, List<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!name.isEmpty() && !seen.add(Names.fold(name))) {
        throw new IllegalArgumentException("option '" + option + "' names '" + name + "' twice");
      }
    }
  }
}
