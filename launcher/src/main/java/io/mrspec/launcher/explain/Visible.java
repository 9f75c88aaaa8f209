package io.mrspec.launcher.explain;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes users' text fit to stand in one line on a terminal. */
public final class Visible {
  /** Controls, line breaks, and the marks that would turn the rest of a line around. */
  private static final Pattern UNSAFE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  private Visible() {}

  /** With each such character written as its Java escape. */
  public static String text(String raw) {
    return UNSAFE
        .matcher(raw)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    org.apache.commons.text.StringEscapeUtils.escapeJava(found.group())
                        .replace("\u007F", "\\u007F")));
  }
}
