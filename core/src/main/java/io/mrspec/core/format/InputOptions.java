package io.mrspec.core.format;

import io.mrspec.core.plugin.Option;
import io.mrspec.core.row.Column;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** How files of any format are read as rows. Make it a component of your own options record. */
public record InputOptions(
    TableOptions table,
    @Option("The columns' names, for files with no header; or first, if the first row is one")
        List<String> header,
    @Option("Reads lines by a regular expression whose named groups are columns; or access-log")
        Optional<String> pattern,
    @Option("Types for columns, as in zip: text, day: date. Found from a sample if not given")
        List<String> types,
    @Option("More cells that stand for a missing value, as in -, n.a.") List<String> missing) {

  public static final InputOptions DEFAULTS =
      new InputOptions(TableOptions.DEFAULTS, List.of(), Optional.empty(), List.of(), List.of());

  /** Throws an {@link IllegalArgumentException} with a message for the user. */
  public InputOptions {
    header = List.copyOf(header);
    types = List.copyOf(types);
    missing = List.copyOf(missing);
    typesIn(types);
  }

  /** The types that the user gave, by the names that the user wrote. */
  public Map<String, Column.Type> givenTypes() {
    return typesIn(types);
  }

  private static Map<String, Column.Type> typesIn(List<String> items) {
    Map<String, Column.Type> given = new LinkedHashMap<>();
    for (String item : items) {
      int colon = item.lastIndexOf(':');
      String type = item.substring(colon + 1).strip().toUpperCase(Locale.ROOT);
      given.put(item.substring(0, Math.max(0, colon)).strip(), Column.Type.valueOf(type));
    }
    return given;
  }
}
