package io.mrspec.jobs.weather;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Cells;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.Columns;
import io.mrspec.core.table.NumberReader;
import io.mrspec.core.table.PlainNumbers;
import io.mrspec.core.table.RawRows;
import io.mrspec.core.table.Row;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.Stream;

/** Reads a column of temperatures, with their units and their marks for a missing value. */
final class Temperatures {
  /**
   * The endings that mean degrees Celsius. Those that end in another come first. A star flags an
   * estimate.
   */
  private static final byte[][] UNITS =
      Stream.of("°C", "°c", "ºC", "ºc", "° C", "℃", "C", "c", "°", "*")
          .map(unit -> unit.getBytes(UTF_8))
          .toArray(byte[][]::new);

  private final Column column;
  private final NumberReader numbers;
  private final MissingMarks missing;
  private final Decimal factor;
  private final boolean isScaled;
  private final boolean isAsWritten;
  private final Bytes bare = new Bytes(0);

  Temperatures(Columns columns, Column column, WeatherOptions options, BigDecimal scale) {
    this.column = column;
    numbers = new NumberReader(columns, column, NumberReader.Kind.SMALL, options.table().decimal());
    missing = new MissingMarks(options.missing());
    factor = new Decimal().set(scale);
    isScaled = scale.compareTo(BigDecimal.ONE) != 0;
    isAsWritten = !isScaled && options.missing().isEmpty();
  }

  /** Reads the plain temperatures, packed as {@link PlainNumbers} says. Missing ones are left. */
  void readPlain(RawRows rows, long[] values) {
    rows.numbers(numbers, values);
    for (int row = 0; !isAsWritten && row < rows.size(); row++) {
      Decimal value =
          numbers.value().set(PlainNumbers.unscaled(values[row]), PlainNumbers.scale(values[row]));
      boolean isMissing = missing.holdsNumber(value);
      value.multiplyBy(factor);
      if (isMissing || !PlainNumbers.canPack(value)) {
        rows.leave(row);
      } else {
        values[row] = PlainNumbers.pack(value);
      }
    }
  }

  boolean startsLikeNumber(Row row) {
    return column.startsLikeNumber(row);
  }

  /** Whether the cell says that it is missing. An empty one may be the padding of a title. */
  boolean isMarkedMissing(Row row) {
    Bytes cell = column.cellOrEmpty(row);
    return cell.length() > 0 && missing.holdsText(cell);
  }

  /** Gives the reading the row's temperature, or none if that is missing. */
  void read(Row row, Reading reading) throws BadRowException {
    Bytes cell = column.cell(row);
    Decimal value = numbers.value();
    if ((!numbers.readPlain(cell) && !readWritten(cell)) || missing.holdsNumber(value)) {
      reading.setMissing();
      return;
    }
    if (isAsWritten && MissingMarks.looksLikeMark(value)) {
      throw column.refusal(
          cell,
          "usually marks a missing value; say so with -p missing="
              + value
              + ", or give -p missing=NA if it is a reading");
    }
    if (isScaled) {
      value.multiplyBy(factor);
    }
    if (!reading.set(value)) {
      throw column.refusal(cell, Reading.OUT_OF_RANGE);
    }
  }

  /** False if the value is missing. */
  private boolean readWritten(Bytes cell) throws BadRowException {
    if (missing.holdsText(cell)) {
      return false;
    }
    if (!numbers.tryRead(withoutUnit(cell))) {
      throw column.refusal(
          cell,
          "is not a number"
              + numbers.markHint()
              + "; if it marks a missing value, say so with -p missing=");
    }
    return true;
  }

  private Bytes withoutUnit(Bytes cell) {
    byte[] bytes = cell.array();
    for (byte[] unit : UNITS) {
      int start = cell.to() - unit.length;
      if (start > cell.from()
          && bytes[start] == unit[0]
          && Arrays.equals(bytes, start, cell.to(), unit, 0, unit.length)) {
        return bare.view(bytes, cell.from(), Cells.trimmedEnd(bytes, cell.from(), start));
      }
    }
    return cell;
  }
}
