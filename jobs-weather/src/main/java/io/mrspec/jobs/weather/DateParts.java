package io.mrspec.jobs.weather;

import java.time.Month;
import java.time.chrono.IsoChronology;
import java.util.List;

/**
 * One reading of a date. A year or a month that it does not give is 0.
 *
 * @param order which of day and month this reading takes to come first
 */
record DateParts(int year, int month, DayOrder order) {
  private static final int FIRST_YEAR = 1000;
  private static final int LAST_YEAR = 9999;

  /** A reading of a whole date, if there is such a day. */
  static List<DateParts> ofDay(long year, long month, long day, DayOrder order) {
    boolean exists =
        isYear(year)
            && isMonth(month)
            && day >= 1
            && day <= Month.of((int) month).length(IsoChronology.INSTANCE.isLeapYear(year));
    return exists ? List.of(new DateParts((int) year, (int) month, order)) : List.of();
  }

  static List<DateParts> ofMonth(long year, long month) {
    return ofDay(year, month, 1, DayOrder.UNKNOWN);
  }

  static List<DateParts> ofMonth(long month) {
    return isMonth(month) ? List.of(new DateParts(0, (int) month, DayOrder.UNKNOWN)) : List.of();
  }

  static List<DateParts> ofDayInAnyYear(long month, long day) {
    boolean exists = isMonth(month) && day >= 1 && day <= Month.of((int) month).maxLength();
    return exists ? ofMonth(month) : List.of();
  }

  static List<DateParts> ofYear(long year) {
    return isYear(year) ? List.of(new DateParts((int) year, 0, DayOrder.UNKNOWN)) : List.of();
  }

  boolean hasYear() {
    return year != 0;
  }

  boolean hasMonth() {
    return month != 0;
  }

  private static boolean isYear(long year) {
    return year >= FIRST_YEAR && year <= LAST_YEAR;
  }

  private static boolean isMonth(long month) {
    return month >= 1 && month <= 12;
  }
}
