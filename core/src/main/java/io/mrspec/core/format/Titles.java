package io.mrspec.core.format;

import io.mrspec.core.input.WhiteSpace;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The lines above a file's first record. They may recur, as after {@code cat} or as a footer. */
final class Titles {
  static final String RECURRENCE = ": skipped its title or header where that recurs";

  private static final int MOST_SHOWN = 2 * Head.TITLE_LINES;

  private final List<HeadRow> rows;
  private final Separator separator;
  private final Set<String> recurring = new HashSet<>();

  /**
   * @param mayRecur false if one of them reads as a record, which it would then pass for
   */
  Titles(List<HeadRow> rows, Optional<Header> header, Separator separator, boolean mayRecur) {
    this.rows = rows;
    this.separator = separator;
    if (mayRecur) {
      for (HeadRow row : rows) {
        recurring.add(essence(row.text()));
      }
      // Some sites name the column of values by the title, and repeat only that at the end.
      List<String> names = header.map(Header::names).orElse(List.of());
      for (int index = 1; index < names.size(); index++) {
        recurring.add(essence(names.get(index)));
      }
    }
  }

  /** Whether a line that is no record repeats one of them. */
  boolean recurIn(String line) {
    return !recurring.isEmpty() && recurring.contains(essence(line));
  }

  /** Says what was skipped, if anything was. */
  Optional<String> note(String file) {
    StringBuilder note = new StringBuilder(file).append(": skipped as title or header:");
    int hidden = Math.max(0, rows.size() - MOST_SHOWN);
    if (hidden > 0) {
      note.append("\n    all up to line ").append(rows.get(hidden - 1).line());
    }
    for (HeadRow row : rows.subList(hidden, rows.size())) {
      note.append("\n    line ").append(row.line()).append(": ").append(Cells.shown(row.text()));
    }
    return rows.isEmpty() ? Optional.empty() : Optional.of(note.toString());
  }

  /** The text without what programs add as they please: quotes, white space and padding. */
  private String essence(String text) {
    StringBuilder kept = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      if (character != '"' && !WhiteSpace.is(character)) {
        kept.append(character);
      }
    }
    int end = kept.length();
    while (end > 0 && kept.charAt(end - 1) == separator.character()) {
      end--;
    }
    return kept.substring(0, end);
  }
}
