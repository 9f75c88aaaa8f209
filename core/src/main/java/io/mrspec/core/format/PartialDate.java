package io.mrspec.core.format;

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
}
