package io.mrspec.core.expression;

import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_DAY;
import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_SECOND;

import io.mrspec.core.row.BadRowException;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.EnumSet;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** The parts of a time. Each is a function, and those down to the second are units too. */
enum TimePart implements Operation {
  YEAR,
  QUARTER,
  MONTH,
  WEEK,
  DAY,
  HOUR,
  MINUTE,
  SECOND,
  DAYOFWEEK,
  ISODOW,
  DAYOFYEAR,
  ISOYEAR;

  /** The first of January 1970 was a Thursday, and weeks start on Monday. */
  private static final long WEEK_SHIFT = 3 * MICROS_PER_DAY;

  static TimePart unit(String name) {
    List<TimePart> units = List.copyOf(EnumSet.range(YEAR, SECOND));
    for (TimePart unit : units) {
      if (name.equalsIgnoreCase(unit.sql()) || name.equalsIgnoreCase(unit.sql() + "s")) {
        return unit;
      }
    }
    throw new BadRowException(
        "unknown unit '"
            + name
            + "'; choose from "
            + String.join(", ", units.stream().map(TimePart::sql).toList()));
  }

  @Override
  public List<String> signatures() {
    return List.of("timestamp -> number");
  }

  @Override
  public Kernel kernel(Node node) {
    Node time = node.input(0);
    if (this == HOUR || this == MINUTE || this == SECOND) {
      return node.eachPresent(row -> node.setWhole(row, of(time.whole(row))));
    }
    DayMemo<Integer> parts = new DayMemo<>(this::of);
    return node.eachPresent(row -> node.setWhole(row, parts.apply(time.whole(row))));
  }

  int of(long micros) {
    return switch (this) {
      case YEAR -> Times.dateOf(micros).getYear();
      case QUARTER -> (Times.dateOf(micros).getMonthValue() + 2) / 3;
      case MONTH -> Times.dateOf(micros).getMonthValue();
      case WEEK -> Times.dateOf(micros).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case DAY -> Times.dateOf(micros).getDayOfMonth();
      case HOUR -> Times.secondOfDay(micros) / 3600;
      case MINUTE -> Times.secondOfDay(micros) / 60 % 60;
      case SECOND -> Times.secondOfDay(micros) % 60;
      case DAYOFWEEK -> ISODOW.of(micros) % 7;
      case ISODOW -> Math.floorMod(Math.floorDiv(micros + WEEK_SHIFT, MICROS_PER_DAY), 7) + 1;
      case DAYOFYEAR -> Times.dateOf(micros).getDayOfYear();
      case ISOYEAR -> Times.dateOf(micros).get(IsoFields.WEEK_BASED_YEAR);
    };
  }

  /** Gives the start of the unit in which a time lies. It is for one thread. */
  LongUnaryOperator truncation() {
    if (months() == 0) {
      long length = micros();
      return micros -> micros - Math.floorMod(micros + WEEK_SHIFT, length);
    }
    return new DayMemo<>(this::firstMonthStart)::apply;
  }

  private long firstMonthStart(long micros) {
    LocalDate date = Times.dateOf(micros);
    int month = date.getMonthValue() - (date.getMonthValue() - 1) % months();
    return LocalDate.of(date.getYear(), month, 1).toEpochDay() * MICROS_PER_DAY;
  }

  /** How many of its boundaries lie between two times; but of weeks, how many whole ones. */
  long between(long from, long to) {
    return this == WEEK ? DAY.between(from, to) / 7 : index(to) - index(from);
  }

  private long index(long micros) {
    return months() == 0
        ? Math.floorDiv(micros, micros())
        : Math.floorDiv(YEAR.of(micros) * 12L + MONTH.of(micros) - 1, months());
  }

  private int months() {
    return this == YEAR ? 12 : this == QUARTER ? 3 : this == MONTH ? 1 : 0;
  }

  private long micros() {
    return switch (this) {
      case WEEK -> 7 * MICROS_PER_DAY;
      case DAY -> MICROS_PER_DAY;
      case HOUR -> 3600 * MICROS_PER_SECOND;
      case MINUTE -> 60 * MICROS_PER_SECOND;
      default -> MICROS_PER_SECOND;
    };
  }
}
