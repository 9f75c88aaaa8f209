package io.mrspec.jobs.weather;

import java.util.Optional;

/** What temperatures are grouped by. */
enum GroupBy {
  /** {@code 2024-01}, or {@code 01} where the date has no year. */
  MONTH,
  CALENDAR_MONTH,
  YEAR,
  /** The date's cell as it is, such as a station. */
  LABEL;

  /** The key that a date is filed under, if the date has what that takes. */
  Optional<String> keyOf(DateParts date) {
    String month = (date.month() < 10 ? "0" : "") + date.month();
    if (this == YEAR) {
      return date.hasYear() ? Optional.of(Integer.toString(date.year())) : Optional.empty();
    }
    if (!date.hasMonth()) {
      return Optional.empty();
    }
    return Optional.of(this == MONTH && date.hasYear() ? date.year() + "-" + month : month);
  }
}
