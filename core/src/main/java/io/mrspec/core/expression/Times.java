package io.mrspec.core.expression;

import static io.mrspec.core.internal.batch.StandardText.FIRST_DAY;
import static io.mrspec.core.internal.batch.StandardText.LAST_DAY;
import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_DAY;
import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_SECOND;

import io.mrspec.core.row.BadRowException;
import java.time.LocalDate;

/** Days and microseconds since 1970. */
final class Times {

  private Times() {}

  static long checkedDay(double day) {
    if (!(day >= FIRST_DAY && day <= LAST_DAY)) {
      throw new BadRowException("the date is outside the years 0 to 9999");
    }
    return (long) day;
  }

  static long startOf(long day) {
    return checkedDay((double) day) * MICROS_PER_DAY;
  }

  static LocalDate dateOf(long micros) {
    return LocalDate.ofEpochDay(Math.floorDiv(micros, MICROS_PER_DAY));
  }

  static int secondOfDay(long micros) {
    return (int) (Math.floorMod(micros, MICROS_PER_DAY) / MICROS_PER_SECOND);
  }
}
