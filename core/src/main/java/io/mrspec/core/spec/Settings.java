package io.mrspec.core.spec;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a Hadoop configuration can carry unchanged. It reaches tasks as XML. */
public final class Settings {
  private static final Pattern EXPANSION = Pattern.compile("\\$\\{[^}$ ]+}");

  private Settings() {}

  /** Why Hadoop could not carry this setting, if it could not. */
  public static Optional<String> fault(String key, String value) {
    if (key.isBlank()) {
      return Optional.of("a Hadoop setting needs a name");
    }
    return (key + value)
        .codePoints()
        .filter(Settings::isForbiddenInXml)
        .mapToObj(
            c ->
                String.format(
                    Locale.ROOT,
                    "Hadoop's configuration can't carry the character U+%04X in '%s'",
                    c,
                    key))
        .findFirst();
  }

  /** How many times Hadoop would look for a variable in this value. */
  static long expansions(String value) {
    return EXPANSION.matcher(value).results().count();
  }

  private static boolean isForbiddenInXml(int c) {
    return c < ' '
        ? c != '\t' && c != '\n' && c != '\r'
        : (c >= 0xD800 && c <= 0xDFFF) || c == 0xFFFE || c == 0xFFFF;
  }
}
