package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.row.BadRowException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;

/** Reads the cells of a {@link NumberField} in one file. */
final class NumberCells implements CellReader {
  private final NumberField field;
  private final Place place;
  private final Numbers values;
  private final NumberReader numbers;
  private final MissingMarks marks;
  private final Decimal factor;
  private final boolean isScaled;
  private final Bytes[] units;
  private final Bytes bare = new Bytes(0);

  /** For each tag of a packed number, the two between which it needs no check. */
  private final long[] lows = new long[Packed.TAG + 1];

  private final long[] highs = new long[Packed.TAG + 1];

  NumberCells(NumberField field, Columns columns, Place place, Numbers values) {
    this.field = field;
    this.place = place;
    this.values = values;
    place.markAsNumbers();
    numbers =
        new NumberReader(
            columns.decimal(),
            field.kind,
            Habits.shownBy(() -> place.cellsIn(columns.firstRecords(Head.LINES)), Habits.NONE));
    marks = field.marks.orElse(MissingMarks.USUAL);
    factor = new Decimal().set(field.factor);
    isScaled = Packed.of(factor) != Packed.of(1, 0);
    // The longest first, since one may end in another.
    units =
        field.units.stream()
            .map(unit -> new Bytes().append(unit))
            .sorted(Comparator.comparingInt(Bytes::length).reversed())
            .toArray(Bytes[]::new);
    int finest = field.kind == NumberReader.Kind.WHOLE ? 0 : Decimal.MAX_SCALE;
    for (int scale = 0; scale <= finest; scale++) {
      lows[scale + Packed.WHOLE] =
          Packed.nearest(field.check.map(NumberField.Check::low).orElse(Long.MIN_VALUE), scale);
      highs[scale + Packed.WHOLE] =
          Packed.nearest(field.check.map(NumberField.Check::high).orElse(Long.MAX_VALUE), scale);
    }
  }

  @Override
  public void readAll(RawRows rows) {
    if (!rows.has(place)) {
      return;
    }
    long[] packed = values.packed();
    rows.numbers().read(place, numbers.plain(), packed);
    for (long[] mark : marks.packedByTag()) {
      leaveMarked(rows, packed, mark);
    }
    if (isScaled) {
      scaleAll(packed, rows.size());
    }
    if (isScaled || field.check.isPresent() || field.kind == NumberReader.Kind.WHOLE) {
      for (int row = 0; (row = nextUnusual(packed, row, rows.size())) < rows.size(); row++) {
        rows.leave(row);
      }
    }
  }

  @Override
  public Outcome read(Line line, int row) {
    values.packed()[row] = Packed.MISSING;
    Bytes cell = field.isOptional ? place.cellOrEmpty(line) : place.cell(line);
    if (field.isOptional && cell.length() == 0) {
      return Outcome.READ;
    }
    Decimal value = numbers.value();
    if ((!numbers.readPlain(cell) && !readWritten(cell)) || marks.holds(value)) {
      return field.leavesOutRows ? Outcome.ROW_MISSING : Outcome.MISSING;
    }
    if (isScaled) {
      value.multiplyBy(factor);
    }
    values.set(row, value);
    if (nextUnusual(values.packed(), row, row + 1) == row) {
      check(value, cell);
    }
    return Outcome.READ;
  }

  @Override
  public boolean tellsRecords() {
    return !field.isOptional;
  }

  @Override
  public boolean startsLikeValue(Line line) {
    return place.startsLikeNumber(line);
  }

  @Override
  public boolean isMarkedMissing(Line line) {
    Bytes cell = place.cellOrEmpty(line);
    return !field.isRequired && cell.length() > 0 && marks.holdsText(cell);
  }

  private static void leaveMarked(RawRows rows, long[] packed, long[] mark) {
    for (int row = 0, size = rows.size(); row < size; row++) {
      if (packed[row] == mark[Packed.tag(packed[row])]) {
        rows.leave(row);
      }
    }
  }

  private void scaleAll(long[] packed, int size) {
    long by = Packed.of(factor);
    for (int row = 0; row < size; row++) {
      boolean areSmall = Packed.isSmall(packed[row]) && Packed.isSmall(by);
      packed[row] = areSmall ? Packed.product(packed[row], by) : Packed.NONE;
    }
  }

  private int nextUnusual(long[] packed, int start, int end) {
    for (int row = start; row < end; row++) {
      long number = packed[row];
      if (number <= lows[Packed.tag(number)] || number >= highs[Packed.tag(number)]) {
        return row;
      }
    }
    return end;
  }

  private void check(Decimal value, Bytes cell) {
    if (field.kind == NumberReader.Kind.WHOLE && !value.isWhole()) {
      throw place.refusal(cell, "is not a whole number");
    }
    try {
      field.check.ifPresent(check -> check.apply(value.toBigDecimal()));
    } catch (BadRowException e) {
      throw place.refusal(cell, e.reason());
    }
  }

  /** False if the value is missing. */
  private boolean readWritten(Bytes cell) {
    if (!field.isRequired && marks.holdsText(cell)) {
      return false;
    }
    try {
      if (numbers.tryRead(withoutUnit(cell))) {
        return true;
      }
    } catch (BadRowException e) {
      throw place.refusal(cell, e);
    }
    String problem =
        cell.length() == 0
            ? "is empty, but must be a number"
            : "is not a number" + numbers.markHint();
    Optional<String> advice =
        field.advice.or(
            () -> field.marks.map(given -> "if it marks a missing value, say so with -p missing="));
    throw place.refusal(cell, problem + advice.map("; "::concat).orElseGet(place::howToChoose));
  }

  private Bytes withoutUnit(Bytes cell) {
    byte[] bytes = cell.array();
    for (Bytes unit : units) {
      int start = cell.to() - unit.length();
      if (start > cell.from()
          && Arrays.equals(bytes, start, cell.to(), unit.array(), 0, unit.length())) {
        return bare.view(bytes, cell.from(), Cells.trimmedEnd(bytes, cell.from(), start));
      }
    }
    return cell;
  }
}
