package io.mrspec.core.format;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Knows the cells of a line of units, which may stand between a header and the first record. */
final class Units {
  /** What stands under the name of a column of keys or dates, and is hardly a key itself. */
  private static final Set<String> LABELS =
      words(
          "unit units einheit unité unidad 单位 utc gmt lst ts yr yyyy yy mo mm dd dy hh hr"
              + " text string str chr varchar date datetime timestamp iso8601");

  /** Any of these may also be a key: {@code m} for male, or a currency. */
  private static final Set<String> MEASURES =
      words(
          "c f k ℃ ℉ degc degf deg degrees celsius fahrenheit kelvin m cm km ft mi s ms sec min h"
              + " hours days g mg kg t lb l ml pa hpa w kw kwh b kb mb gb kib mib gib byte bytes"
              + " pcs percent eur usd gbp chf cny jpy thousand million billion mn bn");

  /** Brackets, no letter or digit at all, degrees, or the pattern of a date. */
  private static final Pattern MARKED =
      Pattern.compile(
          "\\[.*]|\\(.*\\)|[^\\p{L}\\p{N}]*|[°º].*|(?=.*(yy|jj|hh))[yjmdthsz]+([-/.: ]+[yjmdthsz]+){1,8}");

  private static final Set<String> DASHES = Set.of("", "-");
  private static final int LONGEST = 40;

  private Units() {}

  /** Whether a row's cells in these columns are plainly units. */
  static boolean fill(Line row, List<Place> columns) {
    return Place.keyOf(row, columns).stream().allMatch(Units::isLabel)
        || columns.stream().allMatch(column -> isUnit(column.cellOrEmpty(row).toString()));
  }

  /**
   * Whether they hold nothing but the dash of a column with no unit, which is then no failed
   * number.
   */
  static boolean areDashes(Line row, List<Place> columns) {
    List<String> cells =
        columns.stream().map(column -> column.cellOrEmpty(row).toString()).toList();
    return cells.contains("-") && DASHES.containsAll(cells);
  }

  /** Whether a key's cell says by itself that its row holds units. An empty one does. */
  private static boolean isLabel(String cell) {
    String text = fold(cell);
    return text.length() <= LONGEST && (LABELS.contains(text) || MARKED.matcher(text).matches());
  }

  static boolean isUnit(String cell) {
    return isLabel(cell) || MEASURES.contains(fold(cell));
  }

  private static String fold(String cell) {
    return Header.withoutCommentMark(cell).toLowerCase(Locale.ROOT);
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }
}
