package io.mrspec.core.format;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Reads dates as people usually write them. The text is cut into numbers and words, and their shape
 * says which is which: {@code Y} for four digits, {@code n} for one or two, {@code M} for a month
 * by name or marked with 月, and {@code C} for a longer run of digits.
 */
final class UsualDates implements DateSyntax {
  private static final int MAX_LENGTH = 80;
  private static final int SHORTEST_NAME = 3;
  private static final String PUNCTUATION = " -/.,_";
  private static final List<String> FILLERS =
      List.of("st", "nd", "rd", "th", "of", "年", "日", "号", "년", "일");
  private static final List<String> MONTH_MARKS = List.of("月", "月份", "월");
  private static final List<String> CHINESE_MONTHS =
      List.of("一月", "二月", "三月", "四月", "五月", "六月", "七月", "八月", "九月", "十月", "十一月", "十二月");

  /** Outside these years, a run of digits is more likely yyMMdd, or seconds since 1970. */
  private static final int FIRST_COMPACT_YEAR = 1600;

  private static final int FIRST_COMPACT_HOUR_YEAR = 1900;
  private static final int LAST_COMPACT_YEAR = 2300;

  private final StringBuilder shape = new StringBuilder();
  private final List<String> numbers = new ArrayList<>();

  @Override
  public List<DateReading> read(String text) {
    if (text.length() > MAX_LENGTH || !cut(TimeOfDay.removeFrom(text))) {
      return List.of();
    }
    return switch (shape.toString()) {
      case "n" -> text.equals(numbers.get(0)) ? DateReading.ofMonth(number(0)) : List.of();
      case "M" -> DateReading.ofMonth(number(0));
      case "Y" -> DateReading.ofYear(number(0));
      case "C" -> compact(numbers.get(0));
      case "Cn", "CY" ->
          numbers.get(0).length() == TimeOfDay.COMPACT_DATE_LENGTH
              ? compact(numbers.get(0))
              : List.of();
      // A spreadsheet makes October's 2024.10 into 2024.1.
      case "Yn" -> text.endsWith(".1") ? List.of() : DateReading.ofMonth(number(0), number(1));
      case "YM" -> DateReading.ofMonth(number(0), number(1));
      case "nY", "MY" -> DateReading.ofMonth(number(1), number(0));
      case "Ynn", "YMn", "Ynnn" -> day(0, 1, 2, DayOrder.UNKNOWN);
      case "nMY" -> day(2, 1, 0, DayOrder.UNKNOWN);
      case "MnY" -> day(2, 0, 1, DayOrder.UNKNOWN);
      case "Mn" ->
          text.contains("月") ? DateReading.ofDayInAnyYear(number(0), number(1)) : List.of();
      case "nnY" -> eitherOrder();
      default -> List.of();
    };
  }

  /** The readings of a text that holds a whole date, perhaps a time of day, and nothing else. */
  List<DateReading> readWhole(String text) {
    List<DateReading> readings = read(text);
    boolean isWhole =
        !readings.isEmpty()
            && switch (shape.toString()) {
              case "Ynn", "YMn", "nMY", "MnY", "nnY" -> true;
              case "C" -> numbers.get(0).length() == TimeOfDay.COMPACT_DATE_LENGTH;
              default -> false;
            };
    return isWhole ? readings : List.of();
  }

  @Override
  public boolean endsWithTime() {
    // Where a year follows the time, the text reads as no date once the time is zeroed.
    return true;
  }

  private boolean cut(String text) {
    shape.setLength(0);
    numbers.clear();
    for (int at = 0; at < text.length(); ) {
      int start = at;
      boolean isNumber = Cells.isDigit(text.charAt(at));
      while (at < text.length()
          && (isNumber ? Cells.isDigit(text.charAt(at)) : Character.isLetter(text.charAt(at)))) {
        at++;
      }
      if (at == start) {
        if (at == 0 || PUNCTUATION.indexOf(text.charAt(at++)) < 0) {
          return false;
        }
      } else if (isNumber) {
        addNumber(text, start, at);
      } else if (!addWord(text.substring(start, at).toLowerCase(Locale.ROOT))) {
        return false;
      }
    }
    return true;
  }

  private void addNumber(String text, int from, int to) {
    int length = to - from;
    shape.append(length <= 2 ? 'n' : length == 4 ? 'Y' : 'C');
    numbers.add(text.substring(from, to));
  }

  private boolean addWord(String word) {
    int last = shape.length() - 1;
    if (MONTH_MARKS.contains(word) && last >= 0 && shape.charAt(last) == 'n') {
      shape.setCharAt(last, 'M');
      return true;
    }
    int month = Math.max(numberOf(word, Month.values()), CHINESE_MONTHS.indexOf(word) + 1);
    if (month > 0) {
      shape.append('M');
      numbers.add(Integer.toString(month));
    }
    boolean isFiller = FILLERS.contains(word) && last >= 0;
    return month > 0 || isFiller || numberOf(word, DayOfWeek.values()) > 0;
  }

  /** The number, from 1, of the constant whose English name starts with the word; else 0. */
  private static int numberOf(String word, Enum<?>[] constants) {
    for (int index = 0; index < constants.length && word.length() >= SHORTEST_NAME; index++) {
      if (constants[index].name().regionMatches(true, 0, word, 0, word.length())) {
        return index + 1;
      }
    }
    return 0;
  }

  private int number(int index) {
    return Integer.parseInt(numbers.get(index));
  }

  private List<DateReading> day(int year, int month, int day, DayOrder order) {
    return DateReading.ofDay(number(year), number(month), number(day), order);
  }

  private List<DateReading> eitherOrder() {
    if (number(0) == number(1)) {
      return day(2, 1, 0, DayOrder.UNKNOWN);
    }
    List<DateReading> readings = new ArrayList<>(day(2, 1, 0, DayOrder.DAY_FIRST));
    readings.addAll(day(2, 0, 1, DayOrder.MONTH_FIRST));
    return readings;
  }

  /** {@code yyyyMM}, then perhaps the day, the hour, the minute and the second. */
  private static List<DateReading> compact(String digits) {
    int length = digits.length();
    if (length < 6 || length > 14 || length % 2 != 0) {
      return List.of();
    }
    int year = Integer.parseInt(digits, 0, 4, 10);
    if (year < (length == 10 ? FIRST_COMPACT_HOUR_YEAR : FIRST_COMPACT_YEAR)
        || year > LAST_COMPACT_YEAR) {
      return List.of();
    }
    int month = Integer.parseInt(digits, 4, 6, 10);
    return length == 6
        ? DateReading.ofMonth(year, month)
        : DateReading.ofDay(year, month, Integer.parseInt(digits, 6, 8, 10), DayOrder.UNKNOWN);
  }
}
