package io.mrspec.core.format;

import io.mrspec.core.internal.bytes.EightBytes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the time of day in a date's text. A month is the one that is written, whatever the zone.
 */
final class TimeOfDay {
  /** The digits of {@code yyyyMMdd}. */
  static final int COMPACT_DATE_LENGTH = 8;

  private static final String HALF_OF_DAY = "(?: ?[ap]\\.?m\\.?)?";
  private static final String ZONE =
      "(?: ?(?:z|utc|gmt|[a-z]{1,3}[sd]t|[cew]et)\\b)?(?: ?[+-]\\d\\d?(?::?\\d\\d)?)?(?: ?\\[[\\w/+-]+])?";

  /** Compiled when the first time is met, which many files never need. */
  private static final class Compiled {
    static final Pattern TIME =
        Pattern.compile(
            "(?i)(?:(?<=\\d)t|,? +(?:at )?|(?<=\\d{4})[:_]|(?<=\\d\\d)_|(?<=日))(?:[上下]午 ?)?"
                + "(?:\\d\\d?:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?|\\d\\d?[时時点](?:\\d\\d?分)?(?:\\d\\d?秒)?"
                + "|(?<=\\dt)\\d\\d(?:\\d\\d){0,2}(?:\\.\\d+)?|\\d\\d?(?= ?[ap]m\\b))"
                + HALF_OF_DAY
                + ZONE
                + "(?= |$)");
  }

  private TimeOfDay() {}

  static String removeFrom(String text) {
    return mayHaveTime(text) ? Compiled.TIME.matcher(text).replaceFirst("") : text;
  }

  /** What {@link #removeFrom} removes. */
  static String foundIn(String text) {
    Matcher time = mayHaveTime(text) ? Compiled.TIME.matcher(text) : null;
    return time != null && time.find() ? time.group() : "";
  }

  /** Where the time's digits start in a cell, by its look alone, or the cell's end. */
  static int start(byte[] bytes, int from, int to) {
    for (int at = from + Long.BYTES; at < to; at += Long.BYTES) {
      long colons = EightBytes.marksEqual(EightBytes.word(bytes, at, to), EightBytes.repeat(':'));
      if (colons != 0) {
        int colon = at + EightBytes.firstMark(colons);
        return startsHour(bytes[colon - 3]) || startsHour(bytes[colon - 2]) ? colon - 2 : colon;
      }
    }
    return isCompact(bytes, from, to) ? from + COMPACT_DATE_LENGTH : to;
  }

  /** A quick test. If it holds, {@link #start} is so many bytes into the cell at the latest. */
  static boolean startsBy(byte[] bytes, int from, int to, int offset) {
    int colon = from + offset + 2;
    return colon >= from + Long.BYTES
        && colon < to
        && bytes[colon] == ':'
        && startsHour(bytes[colon - 3]);
  }

  /** Whether more follows eight digits. */
  static boolean isCompact(byte[] bytes, int from, int to) {
    return to - from > COMPACT_DATE_LENGTH
        && EightBytes.marksDigits(EightBytes.word(bytes, from)) == EightBytes.TOP_BITS;
  }

  private static boolean mayHaveTime(String text) {
    return text.length() > COMPACT_DATE_LENGTH + 2 || text.indexOf(':') >= 0;
  }

  private static boolean startsHour(byte before) {
    return before == ' ' || before == 'T';
  }
}
