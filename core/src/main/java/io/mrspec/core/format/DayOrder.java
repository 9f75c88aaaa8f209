package io.mrspec.core.format;

/** Which comes first in a date such as {@code 01/02/2024}. */
enum DayOrder {
  DAY_FIRST,
  MONTH_FIRST,
  /** Not shown, or of no matter. */
  UNKNOWN
}
