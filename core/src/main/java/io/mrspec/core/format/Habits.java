package io.mrspec.core.format;

import io.mrspec.core.record.Bytes;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a column's cells with one reading show about those with two. It is a set of bits. */
record Habits(int shown) {
  static final Habits NONE = new Habits(0);

  private static final int POINT = 1;
  private static final int COMMA = 2;
  private static final int DAY_FIRST = 4;
  private static final int MONTH_FIRST = 8;
  private static final int MARKS = POINT | COMMA;
  private static final int ORDERS = DAY_FIRST | MONTH_FIRST;

  /**
   * Those of a file's first cells, and where they show none, the others. Found when first asked.
   */
  static Supplier<Habits> shownBy(Supplier<List<String>> cells, Habits otherwise) {
    return new Supplier<>() {
      private @Nullable Habits found;

      @Override
      public Habits get() {
        found = found == null ? of(cells.get()).or(otherwise) : found;
        return found;
      }
    };
  }

  Habits with(WrittenNumber number) {
    boolean point = number.allowsMark('.');
    return point == number.allowsMark(',') ? this : with(point ? POINT : COMMA);
  }

  Habits with(Moment moment) {
    return switch (moment.days().size() == 1 ? moment.days().get(0).order() : DayOrder.UNKNOWN) {
      case DAY_FIRST -> with(DAY_FIRST);
      case MONTH_FIRST -> with(MONTH_FIRST);
      case UNKNOWN -> this;
    };
  }

  private Habits with(int habit) {
    return new Habits(shown | habit);
  }

  Habits withPoints() {
    return with(POINT);
  }

  boolean hasDecimalCommas() {
    return (shown & COMMA) != 0;
  }

  DayOrder order() {
    return switch (shown & ORDERS) {
      case DAY_FIRST -> DayOrder.DAY_FIRST;
      case MONTH_FIRST -> DayOrder.MONTH_FIRST;
      default -> DayOrder.UNKNOWN;
    };
  }

  private static Habits of(List<String> cells) {
    Habits habits = NONE;
    WrittenNumber number = new WrittenNumber();
    Bytes cell = new Bytes();
    String last = "";
    for (String text : cells) {
      if (number.scan(cell.clear().append(text))
          && (number.allowsMark('.') || number.allowsMark(','))) {
        habits = habits.with(number);
      } else if (!text.equals(last) && Moment.mayBeIn(cell)) {
        habits = Moment.read(cell).map(habits::with).orElse(habits);
      }
      last = text;
    }
    return habits;
  }

  private Habits or(Habits other) {
    int unshown = ((shown & MARKS) == 0 ? MARKS : 0) | ((shown & ORDERS) == 0 ? ORDERS : 0);
    return with(other.shown & unshown);
  }
}
