package io.mrspec.core.text;

import java.net.URI;
import java.util.HexFormat;
import java.util.Objects;
import org.apache.hadoop.fs.Path;

/** Makes text that came from the user or the input fit for a terminal or a page. */
public final class Shown {
  private static final char REPLACEMENT = '\uFFFD';
  private static final String HAS_SHORT_ESCAPE = "\b\t\n\f\r";

  private Shown() {}

  /** Replaces control characters other than tabs and line feeds. */
  public static String text(String text) {
    char[] characters = text.toCharArray();
    for (int at = 0; at < characters.length; at++) {
      if (isControl(characters[at])) {
        characters[at] = REPLACEMENT;
      }
    }
    return new String(characters);
  }

  /** As {@link #text}, on one line. */
  public static String line(String text) {
    return text(text).replace('\n', REPLACEMENT);
  }

  /** On one line, with each control character written as Java and JSON escape it. */
  public static String escaped(String text) {
    StringBuilder line = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      int letter = HAS_SHORT_ESCAPE.indexOf(character);
      if (letter >= 0) {
        line.append('\\').append("btnfr".charAt(letter));
      } else if (isControl(character) || character == 0x2028 || character == 0x2029) {
        line.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(character));
      } else {
        line.append(character);
      }
    }
    return line.toString();
  }

  /** The text, or its start and three dots. */
  public static String start(String text, int maxCodePoints) {
    return text.codePointCount(0, text.length()) <= maxCodePoints
        ? text
        : text.substring(0, text.offsetByCodePoints(0, maxCodePoints)) + "...";
  }

  /** A local path as such, and any other as a URI without its user and password. */
  public static String path(Path path) {
    URI uri = path.toUri();
    if (uri.getScheme() == null || uri.getScheme().equals("file")) {
      return uri.getPath();
    }
    String authority = Objects.requireNonNullElse(uri.getAuthority(), "");
    int user = authority.lastIndexOf('@');
    // Azure's addresses put a container before the @, and no colon.
    boolean hasPassword = authority.lastIndexOf(':', user) >= 0;
    return uri.getScheme()
        + "://"
        + authority.substring(hasPassword ? user + 1 : 0)
        + uri.getPath();
  }

  private static boolean isControl(char character) {
    boolean reordersText =
        (character >= 0x202A && character <= 0x202E)
            || (character >= 0x2066 && character <= 0x2069);
    return reordersText
        || (Character.isISOControl(character) && character != '\t' && character != '\n');
  }
}
