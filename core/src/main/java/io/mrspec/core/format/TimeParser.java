package io.mrspec.core.format;

import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_DAY;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Dates and timestamps. A day that is not written as in ISO 8601 is parsed once in a file. */
final class TimeParser extends CellParser {
  private final boolean isDate;
  private final DayOrder givenOrder;
  private final Supplier<Habits> habits;
  private final IsoDays isoDays = new IsoDays();
  private final Bytes day = new Bytes(0);
  private final Bytes midnight = new Bytes();
  private @Nullable DateCache days;

  TimeParser(Column column, CellStyle.Basis basis, InputOptions options, Supplier<Habits> habits) {
    super(column, basis, options);
    this.habits = habits;
    isDate = column.type() == Column.Type.DATE;
    givenOrder = options.orderOf(column.name());
  }

  @Override
  void readAll(CellRun cells, Vector into) {
    long[] packed = ((Numbers) into).packed();
    if (isDate) {
      readIsoDates(cells.bytes, cells.from, cells.to, cells.size, packed);
    } else {
      for (int row = 0; row < cells.size; row++) {
        packed[row] = isoValue(cells.bytes, cells.from[row], cells.to[row]);
      }
    }
    for (int row = 0; (row = nextUnread(packed, row, cells.size)) < cells.size; row++) {
      packed[row] = cachedValue(cells.bytes, cells.from[row], cells.to[row]);
    }
    readOdd(cells, packed, into);
  }

  @Override
  boolean tryRead(Bytes text, Vector into, int row) {
    // Only ISO 8601 can show a year before 1000.
    long value = isoValue(text.array(), text.from(), text.to());
    if (value == Packed.NONE) {
      Moment moment = momentIn(text).orElse(null);
      if (moment == null) {
        return false;
      }
      value = valueOf(dayOf(moment), moment.micros());
    }
    if (value == Packed.NONE) {
      throw new BadRowException(
          "has a time of day, which the surveyed dates of its column lacked; keep it with "
              + byTypes("timestamp")
              + ", or drop it with "
              + byTypes("date"));
    }
    ((Numbers) into).packed()[row] = value;
    return true;
  }

  @Override
  String mismatch() {
    return isDate
        ? "is not a date such as 2026-01-31"
        : "is not a time such as 2026-01-31 08:05:00";
  }

  private void readIsoDates(byte[] bytes, int[] from, int[] to, int count, long[] packed) {
    for (int row = 0; row < count; row++) {
      packed[row] =
          to[row] - from[row] == IsoDays.LENGTH ? isoDays.read(bytes, from[row]) : Packed.NONE;
    }
  }

  private long isoValue(byte[] bytes, int from, int to) {
    long micros = IsoDays.microsAfter(bytes, from, to);
    return micros == Clock.NONE ? Packed.NONE : valueOf(isoDays.read(bytes, from), micros);
  }

  private long cachedValue(byte[] bytes, int from, int to) {
    if (from == to) {
      return Packed.MISSING;
    }
    int time = Clock.start(bytes, from, to);
    days = days == null ? new DateCache(false) : days;
    long known = days.get(day.view(bytes, from, time < 0 ? to : time));
    if (known == 0) {
      known = learn(time >= 0);
      days.put(day, known);
    }
    return valueOf(known, time < 0 ? 0 : Clock.micros(bytes, time, to));
  }

  /** The packed day that a cell starts with, if the time after it can be read apart from it. */
  private long learn(boolean hasTime) {
    midnight.clear().append(day).append(hasTime ? "00:00:00" : "");
    try {
      return momentIn(midnight)
          .filter(moment -> moment.hasTime() == hasTime && !day.toString().contains("午"))
          .map(this::dayOf)
          .orElse(Packed.NONE);
    } catch (BadRowException e) {
      return Packed.NONE;
    }
  }

  private static Optional<Moment> momentIn(Bytes text) {
    return Moment.mayBeIn(text) ? Moment.read(text) : Optional.empty();
  }

  private long valueOf(long packedDay, long micros) {
    if (packedDay == Packed.NONE || micros == Clock.NONE) {
      return Packed.NONE;
    }
    if (!isDate) {
      return Packed.of(Packed.unscaled(packedDay) * MICROS_PER_DAY + micros, 0);
    }
    return micros == 0 || basis == CellStyle.Basis.GIVEN ? packedDay : Packed.NONE;
  }

  private long dayOf(Moment moment) {
    Optional<DateReading> fitting = DateReading.among(moment.days(), this::order);
    if (fitting.isPresent()) {
      return fitting.get().date().packedDay();
    }
    throw new BadRowException(
        (moment.days().size() > 1
                ? "could have the day or the month first"
                : "has day and month in another order than the other dates")
            + "; say which comes first, with "
            + byTypes(column.type() + " day-first")
            + " or month-first");
  }

  private DayOrder order() {
    return givenOrder == DayOrder.UNKNOWN ? habits.get().order() : givenOrder;
  }
}
