package io.mrspec.core.format;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads dates by the user's {@code java.time} pattern. */
final class PatternDates implements DateSyntax {
  private final DateTimeFormatter formatter;
  private final String letters;

  PatternDates(String pattern) {
    formatter = formatterOf(pattern);
    letters = withoutLiterals(pattern);
  }

  /** Refuses a pattern that is invalid, or that has a letter which is nearly always a slip. */
  private static DateTimeFormatter formatterOf(String pattern) {
    String letters = withoutLiterals(pattern);
    boolean hasMonth = letters.contains("M") || letters.contains("L");
    boolean hasYear = letters.contains("y") || letters.contains("u");
    if (letters.contains("Y")
        || (hasMonth && letters.contains("D"))
        || (!hasMonth && (!hasYear || letters.contains("d")))) {
      throw new IllegalArgumentException(
          "option 'date-format' takes y for the year, M for the month and d for the day, as in dd/MM/yyyy, not '"
              + pattern
              + "'");
    }
    try {
      // Lenient in the number of digits alone: DateReading checks the values.
      return new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .parseLenient()
          .appendPattern(pattern)
          .toFormatter(Locale.ENGLISH);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "option 'date-format' must be a java.time pattern such as dd/MM/yyyy, not '"
              + pattern
              + "' ("
              + e.getMessage()
              + ")",
          e);
    }
  }

  @Override
  public List<DateReading> read(String text) {
    try {
      TemporalAccessor fields =
          parseWhole(text).or(() -> parseWhole(TimeOfDay.removeFrom(text))).orElse(null);
      return fields == null ? List.of() : partsOf(fields);
    } catch (DateTimeException | ArithmeticException e) {
      return List.of();
    }
  }

  @Override
  public boolean endsWithTime() {
    return !letters.matches(".*[HhKk:].*[yuMLdD].*");
  }

  private static String withoutLiterals(String pattern) {
    return pattern.replaceAll("'[^']*'", "");
  }

  private Optional<TemporalAccessor> parseWhole(String text) {
    ParsePosition position = new ParsePosition(0);
    TemporalAccessor fields = formatter.parseUnresolved(text, position);
    return position.getIndex() == text.length() ? Optional.ofNullable(fields) : Optional.empty();
  }

  private static List<DateReading> partsOf(TemporalAccessor fields) {
    ChronoField yearField =
        fields.isSupported(ChronoField.YEAR) ? ChronoField.YEAR : ChronoField.YEAR_OF_ERA;
    boolean hasYear = fields.isSupported(yearField);
    if (hasYear && fields.isSupported(ChronoField.DAY_OF_YEAR)) {
      LocalDate day =
          LocalDate.ofYearDay(
              Math.toIntExact(fields.getLong(yearField)),
              Math.toIntExact(fields.getLong(ChronoField.DAY_OF_YEAR)));
      return DateReading.ofDay(
          day.getYear(), day.getMonthValue(), day.getDayOfMonth(), DayOrder.UNKNOWN);
    }
    if (!fields.isSupported(ChronoField.MONTH_OF_YEAR)) {
      return DateReading.ofYear(fields.getLong(yearField));
    }
    long month = fields.getLong(ChronoField.MONTH_OF_YEAR);
    if (!fields.isSupported(ChronoField.DAY_OF_MONTH)) {
      return hasYear
          ? DateReading.ofMonth(fields.getLong(yearField), month)
          : DateReading.ofMonth(month);
    }
    long day = fields.getLong(ChronoField.DAY_OF_MONTH);
    return hasYear
        ? DateReading.ofDay(fields.getLong(yearField), month, day, DayOrder.UNKNOWN)
        : DateReading.ofDayInAnyYear(month, day);
  }
}
