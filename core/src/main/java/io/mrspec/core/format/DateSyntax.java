package io.mrspec.core.format;

import java.util.List;

/** The general way to read a date. A time of day may follow it, and is passed over. */
interface DateSyntax {
  /** The text's readings: none if it is no date, and two if day and month could swap. */
  List<DateReading> read(String text);

  /** Whether nothing of the date can come after the time. If so, a cache may ignore the time. */
  boolean endsWithTime();
}
