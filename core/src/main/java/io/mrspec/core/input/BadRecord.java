package io.mrspec.core.input;

import io.mrspec.core.text.Shown;

/**
 * A record that can't be read.
 *
 * @param line counts from 1, in the whole file; 0 if it is not known
 * @param reason what is wrong, and what to do
 */
public record BadRecord(String file, long line, String reason, String text) {
  private static final int SHOWN_CODE_POINTS = 100;

  /** Such as {@code in.csv:7}. */
  public String place() {
    return line > 0 ? file + ":" + line : file;
  }

  /** The error that this record is, unless it may be set aside. */
  public BadInputException toException() {
    return new BadInputException(place() + ": " + reason + "\n    " + excerpt(text));
  }

  /** The start of a text, fit to be shown in a message. */
  public static String excerpt(String text) {
    return Shown.line(Shown.start(text, SHOWN_CODE_POINTS));
  }
}
