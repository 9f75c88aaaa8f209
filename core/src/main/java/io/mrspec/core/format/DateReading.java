package io.mrspec.core.format;

import java.time.Month;
import java.time.chrono.IsoChronology;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One reading of a date.
 *
 * @param order which of day and month this reading takes to come first
 */
record DateReading(PartialDate date, DayOrder order) {
  private static final int FIRST_YEAR = 1000;
  private static final int LAST_YEAR = 9999;

  /** A reading of a whole date, if there is such a day. */
  static List<DateReading> ofDay(long year, long month, long day, DayOrder order) {
    boolean exists =
        isYear(year)
            && isMonth(month)
            && day >= 1
            && day <= Month.of((int) month).length(IsoChronology.INSTANCE.isLeapYear(year));
    return exists ? of(year, month, day, order) : List.of();
  }

  static List<DateReading> ofMonth(long year, long month) {
    return isYear(year) && isMonth(month) ? of(year, month, 0, DayOrder.UNKNOWN) : List.of();
  }

  static List<DateReading> ofMonth(long month) {
    return isMonth(month) ? of(0, month, 0, DayOrder.UNKNOWN) : List.of();
  }

  static List<DateReading> ofDayInAnyYear(long month, long day) {
    boolean exists = isMonth(month) && day >= 1 && day <= Month.of((int) month).maxLength();
    return exists ? of(0, month, day, DayOrder.UNKNOWN) : List.of();
  }

  static List<DateReading> ofYear(long year) {
    return isYear(year) ? of(year, 0, 0, DayOrder.UNKNOWN) : List.of();
  }

  /** The reading that fits the order of the other dates, which is asked for only if it matters. */
  static Optional<DateReading> among(List<DateReading> readings, Supplier<DayOrder> ofOthers) {
    for (DateReading reading : readings) {
      if (reading.order == DayOrder.UNKNOWN
          || reading.order == ofOthers.get()
          || (ofOthers.get() == DayOrder.UNKNOWN && readings.size() == 1)) {
        return Optional.of(reading);
      }
    }
    return Optional.empty();
  }

  private static List<DateReading> of(long year, long month, long day, DayOrder order) {
    return List.of(new DateReading(new PartialDate((int) year, (int) month, (int) day), order));
  }

  private static boolean isYear(long year) {
    return year >= FIRST_YEAR && year <= LAST_YEAR;
  }

  private static boolean isMonth(long month) {
    return month >= 1 && month <= 12;
  }
}
