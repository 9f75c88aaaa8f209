package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.row.BadRowException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the exact numbers of one column of one file. {@link PlainNumbers} reads most, and {@link
 * WrittenNumber} every other form.
 */
final class NumberReader {
  /** What a column holds, which settles {@code 1,234} where no decimal mark is given. */
  enum Kind {
    /** Any number: {@code 1,234} is refused, and so is {@code 1.234} among decimal commas. */
    ANY,
    /** Small measures: {@code 1,234} and {@code 1.234} are fractions. */
    SMALL,
    /** Counts: {@code 1,234} and {@code 1.234} are 1234. */
    WHOLE
  }

  private final Columns columns;
  private final Place column;
  private final Kind kind;
  private final DecimalMark decimal;
  private final Decimal value = new Decimal();
  private final WrittenNumber written = new WrittenNumber();
  private final PlainNumbers plain;

  private @Nullable Boolean hasDecimalCommas;

  NumberReader(Columns columns, Place column, Kind kind) {
    this.columns = columns;
    this.column = column;
    this.kind = kind;
    this.decimal = columns.decimal();
    this.plain = new PlainNumbers(decimal);
    column.markAsNumbers();
  }

  /** The number last read. The reader reuses it, and the caller may change it. */
  Decimal value() {
    return value;
  }

  /**
   * Reads a cell, or a part of one, into {@link #value}.
   *
   * @return false if it is no number
   * @throws BadRowException if it has two readings or too many digits
   */
  boolean tryRead(Bytes cell) {
    return readPlain(cell) || readWritten(cell);
  }

  /** The quick half of {@link #tryRead}: false means only that the cell is not in a plain form. */
  boolean readPlain(Bytes cell) {
    long number = plain.read(cell.array(), cell.from(), cell.to());
    if (number == Packed.NONE) {
      return false;
    }
    value.set(Packed.unscaled(number), Packed.scale(number));
    return true;
  }

  Place column() {
    return column;
  }

  PlainNumbers plain() {
    return plain;
  }

  private boolean readWritten(Bytes cell) {
    if (!written.scan(cell)) {
      return false;
    }
    int mark =
        decimal == DecimalMark.EITHER ? markOf(cell) : decimal == DecimalMark.POINT ? '.' : ',';
    if (!written.allowsMark(mark)) {
      return false;
    }
    if (written.hasTwoReadings() && written.lastMark() == mark) {
      plain.trust(mark);
    }
    if (!written.readInto(value, mark)) {
      throw column.refusal(
          cell, "has more than the limit of " + WrittenNumber.MAX_DIGITS + " digits");
    }
    return true;
  }

  /** The decimal mark of the number just scanned, which may not hold it. */
  private int markOf(Bytes cell) {
    if (!written.hasTwoReadings()) {
      return written.allowsMark('.') ? '.' : ',';
    }
    int mark = written.lastMark();
    if (kind == Kind.WHOLE) {
      return mark == '.' ? ',' : '.';
    }
    if (kind == Kind.ANY && (mark == ',' || hasDecimalCommas())) {
      throw column
          .refusal(
              cell,
              "could be a fraction or have thousands; name the decimal mark with -p decimal=point or -p decimal=comma")
          .asAmbiguous();
    }
    return mark;
  }

  private boolean hasDecimalCommas() {
    if (hasDecimalCommas == null) {
      WrittenNumber other = new WrittenNumber();
      Bytes cell = new Bytes();
      boolean found = false;
      for (Line row : columns.firstRecords(Head.LINES)) {
        found |=
            column.isIn(row)
                && other.scan(row.cell(column.indexIn(row), cell))
                && other.allowsMark(',')
                && !other.allowsMark('.');
      }
      hasDecimalCommas = found;
    }
    return hasDecimalCommas;
  }

  /** Goes on from "is not a number", where the user's decimal mark may be the cause. */
  String markHint() {
    return switch (decimal) {
      case POINT -> " with a decimal point, as -p decimal= says";
      case COMMA -> " with a decimal comma, as -p decimal= says";
      case EITHER -> "";
    };
  }
}
