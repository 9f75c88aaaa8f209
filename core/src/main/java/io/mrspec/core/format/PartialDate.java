package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Packed;
import java.time.LocalDate;

/** A date as far as a cell gives it. A year, a month or a day that it does not give is 0. */
public record PartialDate(int year, int month, int day) {
  public boolean hasYear() {
    return year != 0;
  }

  public boolean hasMonth() {
    return month != 0;
  }

  public boolean hasDay() {
    return day != 0;
  }

  /** The {@link Packed} days since 1970 of a date that is whole. */
  long packedDay() {
    return Packed.of(LocalDate.of(year, month, day).toEpochDay(), 0);
  }
}
