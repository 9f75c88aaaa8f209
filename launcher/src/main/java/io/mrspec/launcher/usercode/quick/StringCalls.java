package io.mrspec.launcher.usercode.quick;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Stand-ins for the methods of {@code String} that compile a pattern at each call. */
public final class StringCalls {
  private static final int MOST_PATTERNS = 256;
  private static final int LONGEST_PATTERN = 1000;
  private static final int USUAL_CELLS = 16;
  private static final String SPECIAL = ".$|()[{^?*+\\";
  private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

  private StringCalls() {}

  public static String[] split(String text, String regex) {
    return split(text, regex, 0);
  }

  public static String[] split(String text, String regex, int limit) {
    boolean isEscaped = regex.length() == 2 && regex.charAt(0) == '\\';
    char mark = isEscaped || regex.length() == 1 ? regex.charAt(regex.length() - 1) : 0;
    if (mark != 0 && mark < 0x80 && limit <= 0 && isEscaped == (SPECIAL.indexOf(mark) >= 0)) {
      return splitAt(text, mark, limit == 0);
    }
    // Java itself needs no pattern for a single character.
    return regex.length() == 1 || (isEscaped && !Character.isLetterOrDigit(mark))
        ? text.split(regex, limit)
        : compiled(regex).split(text, limit);
  }

  public static boolean matches(String text, String regex) {
    return compiled(regex).matcher(text).matches();
  }

  public static String replaceAll(String text, String regex, String replacement) {
    return compiled(regex).matcher(text).replaceAll(replacement);
  }

  public static String replaceFirst(String text, String regex, String replacement) {
    return compiled(regex).matcher(text).replaceFirst(replacement);
  }

  private static String[] splitAt(String text, char mark, boolean dropsEmptyEnd) {
    String[] cells = new String[USUAL_CELLS];
    int count = 0;
    int from = 0;
    for (int to; (to = text.indexOf(mark, from)) >= 0; from = to + 1) {
      cells[count++] = text.substring(from, to);
      if (count == cells.length) {
        cells = Arrays.copyOf(cells, 2 * count);
      }
    }
    cells[count++] = text.substring(from);
    while (dropsEmptyEnd && from > 0 && count > 0 && cells[count - 1].isEmpty()) {
      count--;
    }
    return Arrays.copyOf(cells, count);
  }

  private static Pattern compiled(String regex) {
    Pattern pattern = PATTERNS.get(regex);
    if (pattern == null) {
      pattern = Pattern.compile(regex);
      // A program that makes its patterns from its records must not fill the heap with them.
      if (PATTERNS.size() < MOST_PATTERNS && regex.length() <= LONGEST_PATTERN) {
        PATTERNS.put(regex, pattern);
      }
    }
    return pattern;
  }
}
