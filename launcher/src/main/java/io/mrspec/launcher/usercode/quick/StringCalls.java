package io.mrspec.launcher.usercode.quick;

/** Stand-ins for the methods of {@code String} that compile a pattern at each call. */
public final class StringCalls {
  private static final String SPECIAL = ".$|()[{^?*+\\";

  private StringCalls() {}

  public static String[] split(String text, String regex) {
    return split(text, regex, 0);
  }

  public static String[] split(String text, String regex, int limit) {
    boolean isEscaped = regex.length() == 2 && regex.charAt(0) == '\\';
    char mark = isEscaped || regex.length() == 1 ? regex.charAt(regex.length() - 1) : 0;
    if (mark != 0 && mark < 0x80 && limit <= 0 && isEscaped == (SPECIAL.indexOf(mark) >= 0)) {
      return splitAt(text, mark, limit);
    }
    // Java itself needs no pattern for a single character.
    return regex.length() == 1 || (isEscaped && !Character.isLetterOrDigit(mark))
        ? text.split(regex, limit)
        : KnownPattern.of(regex).split(text, limit);
  }

  public static boolean matches(String text, String regex) {
    return KnownPattern.of(regex).pattern.matcher(text).matches();
  }

  public static String replaceAll(String text, String regex, String replacement) {
    return KnownPattern.of(regex).pattern.matcher(text).replaceAll(replacement);
  }

  public static String replaceFirst(String text, String regex, String replacement) {
    return KnownPattern.of(regex).pattern.matcher(text).replaceFirst(replacement);
  }

  private static String[] splitAt(String text, char mark, int limit) {
    Cells cells = new Cells(text);
    int from = 0;
    for (int to; (to = text.indexOf(mark, from)) >= 0; from = to + 1) {
      cells.add(from, to);
    }
    return cells.withLast(from, limit);
  }
}
