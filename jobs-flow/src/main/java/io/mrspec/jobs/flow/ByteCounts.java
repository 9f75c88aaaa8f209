package io.mrspec.jobs.flow;

import io.mrspec.core.record.Decimal;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.Columns;
import io.mrspec.core.table.DecimalMark;
import io.mrspec.core.table.NumberReader;
import io.mrspec.core.table.Row;
import java.math.BigDecimal;

/** Reads a column of bytes: whole numbers from zero on. */
final class ByteCounts {
  private final Column column;
  private final NumberReader numbers;

  ByteCounts(Columns columns, Column column, DecimalMark decimal) {
    this.column = column;
    this.numbers = new NumberReader(columns, column, NumberReader.Kind.WHOLE, decimal);
  }

  boolean startsLikeNumber(Row row) {
    return column.startsLikeNumber(row);
  }

  long read(Row row) throws BadRowException {
    Decimal number = numbers.read(row);
    if (number.isCompact() && number.scale() == 0 && number.unscaled() >= 0) {
      return number.unscaled();
    }
    return exactly(number, row);
  }

  NumberReader numbers() {
    return numbers;
  }

  /** Whether the row's cell is this count. */
  boolean holds(Row row, long count) {
    try {
      return read(row) == count;
    } catch (BadRowException e) {
      return false;
    }
  }

  private long exactly(Decimal number, Row row) throws BadRowException {
    if (number.isCompact() && number.unscaled() >= 0) {
      long one = Decimal.powerOfTen(number.scale());
      if (number.unscaled() % one == 0) {
        return number.unscaled() / one;
      }
    }
    BigDecimal exact = number.toBigDecimal();
    if (exact.signum() < 0) {
      throw column.refusal(column.cell(row), "is negative, which a count of bytes can't be");
    }
    if (exact.scale() > 0) {
      throw column.refusal(column.cell(row), "is not a whole number of bytes");
    }
    if (exact.toBigInteger().bitLength() >= Long.SIZE) {
      throw column.refusal(column.cell(row), "is past the limit of " + Long.MAX_VALUE + " bytes");
    }
    return exact.longValueExact();
  }
}
