package io.mrspec.jobs.weather;

import io.mrspec.core.format.PartialDate;
import io.mrspec.core.row.BadRowException;

/** What temperatures are grouped by. */
enum GroupBy {
  /** {@code 2024-01}, or {@code 01} where the date has no year. */
  MONTH,
  CALENDAR_MONTH,
  YEAR,
  /** The date's cell as it is, such as a station. */
  LABEL;

  /** The key that a date is filed under. */
  String keyOf(PartialDate date) {
    if (this == YEAR && !date.hasYear()) {
      throw new BadRowException("has no year, which -p by=year needs");
    }
    if (this == YEAR) {
      return Integer.toString(date.year());
    }
    if (!date.hasMonth()) {
      throw new BadRowException(
          "has no month; take it from a second column, as in -p date=1,2, or use -p by=year");
    }
    String month = (date.month() < 10 ? "0" : "") + date.month();
    return this == MONTH && date.hasYear() ? date.year() + "-" + month : month;
  }
}
