package io.mrspec.launcher.report;

import java.net.URI;
import java.util.Objects;
import org.apache.hadoop.fs.Path;

/** Makes text that came from the user or the input fit for a terminal or a page. */
public final class Shown {
  private static final char REPLACEMENT = '\uFFFD';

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
  static String line(String text) {
    return text(text).replace('\n', REPLACEMENT);
  }

  /**
   * On one line, with each control character written as its Java escape, so that it can be told.
   */
  public static String escaped(String text) {
    StringBuilder line = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      if (isControl(character) || "\t\n\u2028\u2029".indexOf(character) >= 0) {
        line.append(
            character == 0x7F
                ? "\\u007F"
                : org.apache.commons.text.StringEscapeUtils.escapeJava(String.valueOf(character)));
      } else {
        line.append(character);
      }
    }
    return line.toString();
  }

  /** The text, or its start and an ellipsis. */
  static String start(String text, int maxLength) {
    if (text.length() <= maxLength) {
      return text;
    }
    boolean splitsPair = Character.isLowSurrogate(text.charAt(maxLength));
    return text.substring(0, splitsPair ? maxLength - 1 : maxLength) + "…";
  }

  /** A local path as such, and any other as a URI without its user and password. */
  static String path(Path path) {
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
