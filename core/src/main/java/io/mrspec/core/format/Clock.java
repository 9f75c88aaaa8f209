package io.mrspec.core.format;

import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_SECOND;

/** The fast way to read a time of day: {@code 8:05}, up to {@code 08:05:00.123 PM +01:00}. */
final class Clock {
  /** No time, or none that it is sure of. */
  static final long NONE = Long.MIN_VALUE;

  private static final int LATEST_ZONE_HOURS = 18;

  private Clock() {}

  /** Where the first time starts in {@code [from, to)}: at the hour before a colon. Else -1. */
  static int start(byte[] bytes, int from, int to) {
    for (int at = from + Long.BYTES; at < to; at++) {
      if (bytes[at] == ':' && Cells.isDigit(bytes[at - 1])) {
        int hour = Cells.isDigit(bytes[at - 2]) ? at - 2 : at - 1;
        byte before = bytes[hour - 1];
        if (before == ' ' || before == 'T' || before == ':') {
          return hour;
        }
      }
    }
    return -1;
  }

  /** The microseconds in UTC, or {@link #NONE}. Eight bytes must be readable after the text. */
  static long micros(byte[] bytes, int from, int to) {
    boolean isShort = bytes[from + 1] == ':';
    int at = isShort ? from + 1 : from + 2;
    int hour = !isShort ? pair(bytes, from) : Cells.isDigit(bytes[from]) ? bytes[from] - '0' : -1;
    int minute = bytes[at] == ':' ? pair(bytes, at + 1) : -1;
    int second = 0;
    long fraction = 0;
    at += 3;
    if (at < to && bytes[at] == ':') {
      second = pair(bytes, at + 1);
      at += 3;
      if (at + 1 < to && (bytes[at] == '.' || bytes[at] == ',') && Cells.isDigit(bytes[at + 1])) {
        for (long unit = MICROS_PER_SECOND / 10;
            ++at < to && Cells.isDigit(bytes[at]);
            unit /= 10) {
          fraction += unit * (bytes[at] - '0');
        }
      }
    }
    if (at + 3 <= to && bytes[at] == ' ' && bytes[at + 2] == 'M') {
      hour =
          bytes[at + 1] == 'A' || bytes[at + 1] == 'P' ? hourOfDay(hour, bytes[at + 1] == 'P') : -1;
      at += 3;
    }
    long seconds = seconds(hour, minute, second);
    long zone = at == to ? 0 : zone(bytes, at, to);
    return seconds == NONE || zone == NONE ? NONE : (seconds - zone) * MICROS_PER_SECOND + fraction;
  }

  /** Negative if there is no such hour. */
  static int hourOfDay(int hour, boolean isAfternoon) {
    return hour < 0 || hour > 12 ? -1 : hour % 12 + (isAfternoon ? 12 : 0);
  }

  static long seconds(int hour, int minute, int second) {
    int seconds = hour * 3600 + minute * 60 + second;
    boolean exists =
        (hour | minute | second) >= 0 && minute < 60 && second < 60 && seconds <= 86_400;
    return exists ? seconds : NONE;
  }

  static long offset(int sign, int hours, int minutes) {
    boolean exists = (hours | minutes) >= 0 && hours <= LATEST_ZONE_HOURS && minutes < 60;
    return exists ? (sign == '-' ? -60L : 60L) * (hours * 60 + minutes) : NONE;
  }

  private static long zone(byte[] bytes, int start, int to) {
    int at = start < to && bytes[start] == ' ' ? start + 1 : start;
    int length = to - at;
    if (length == 1) {
      return bytes[at] == 'Z' ? 0 : NONE;
    }
    if (length < 3 || (bytes[at] != '+' && bytes[at] != '-')) {
      boolean isUtc =
          length == 3 && bytes[at] == 'U' && bytes[at + 1] == 'T' && bytes[at + 2] == 'C';
      return isUtc ? 0 : NONE;
    }
    boolean hasMinutes = length == 5 || (length == 6 && bytes[at + 3] == ':');
    return offset(
        bytes[at], pair(bytes, at + 1), hasMinutes ? pair(bytes, to - 2) : length == 3 ? 0 : -1);
  }

  /** The number of two digits, or a negative one. */
  private static int pair(byte[] bytes, int at) {
    int tens = bytes[at] - '0';
    int ones = bytes[at + 1] - '0';
    return (10 * tens + ones) | ((tens | ones | (9 - tens) | (9 - ones)) >> 31);
  }
}
