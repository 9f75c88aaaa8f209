package io.mrspec.core.internal.batch;

import io.mrspec.core.record.Bytes;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** The one way in which floats, dates and timestamps are written as text. */
public final class StandardText {
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  /** The range of a date, in days since 1970: the years that have four digits. */
  public static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();

  public static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private StandardText() {}

  /** With the fewest digits that read back as it, no exponent and no trailing zeros. */
  public static void printFloat(double value, Bytes out) {
    if (Double.isInfinite(value)) {
      out.append(value < 0 ? "-inf" : "inf");
    } else {
      ShortestDigits.print(value, out);
    }
  }

  public static void printDate(long epochDay, Bytes out) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    if (date.getYear() < 1000 || date.getYear() > 9999) {
      out.append(date.toString());
    } else {
      appendPair('-', date.getMonthValue(), out.appendDecimal(date.getYear()));
      appendPair('-', date.getDayOfMonth(), out);
    }
  }

  /** As 2026-01-31 08:05:00, with a fraction of a second only if there is one. */
  public static void printTimestamp(long micros, Bytes out) {
    printDate(Math.floorDiv(micros, MICROS_PER_DAY), out);
    printTime(Math.floorMod(micros, MICROS_PER_DAY), out.append(' '));
  }

  /** A microsecond of a day, as a timestamp ends. */
  public static void printTime(long micros, Bytes out) {
    int second = (int) (micros / MICROS_PER_SECOND);
    out.append('0' + second / 36_000).append('0' + second / 3600 % 10);
    appendPair(':', second / 60 % 60, out);
    appendPair(':', second % 60, out);
    long rest = Math.floorMod(micros, MICROS_PER_SECOND);
    for (long unit = MICROS_PER_SECOND / 10; rest != 0; rest %= unit, unit /= 10) {
      if (unit == MICROS_PER_SECOND / 10) {
        out.append('.');
      }
      out.append((int) ('0' + rest / unit));
    }
  }

  public static LocalDateTime timestampOf(long micros) {
    Instant instant =
        Instant.ofEpochSecond(micros / MICROS_PER_SECOND, micros % MICROS_PER_SECOND * 1000);
    return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
  }

  public static long microsOf(LocalDateTime time) {
    return Math.multiplyExact(time.toEpochSecond(ZoneOffset.UTC), MICROS_PER_SECOND)
        + time.toLocalTime().toNanoOfDay() / 1000 % MICROS_PER_SECOND;
  }

  private static void appendPair(char before, int value, Bytes out) {
    out.append(before).append('0' + value / 10).append('0' + value % 10);
  }
}
