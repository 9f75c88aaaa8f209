package io.mrspec.core.internal.batch;

import io.mrspec.core.record.Bytes;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** The one way in which floats, dates and timestamps are written as text. */
public final class StandardText {
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  private StandardText() {}

  /** With no exponent and no trailing zeros. */
  public static void printFloat(double value, Bytes out) {
    if (Double.isInfinite(value)) {
      out.append(value < 0 ? "-inf" : "inf");
    } else {
      out.append(BigDecimal.valueOf(value).stripTrailingZeros().toPlainString());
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
    int second = (int) (Math.floorMod(micros, MICROS_PER_DAY) / MICROS_PER_SECOND);
    appendPair(' ', second / 3600, out);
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
