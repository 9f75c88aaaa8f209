package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.row.BadRowException;
import java.util.function.Supplier;

/**
 * Reads the exact numbers of one column of one file. {@link PlainNumbers} reads most, and {@link
 * WrittenNumber} every other form. Its refusals go on from the cell's text.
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

  static final String TOO_LONG =
      "has more than the limit of " + WrittenNumber.MAX_DIGITS + " digits";

  private final Kind kind;
  private final DecimalMark decimal;
  private final Supplier<Habits> habits;
  private final Decimal value = new Decimal();
  private final WrittenNumber written = new WrittenNumber();
  private final PlainNumbers plain;

  NumberReader(DecimalMark decimal, Kind kind, Supplier<Habits> habits) {
    this.kind = kind;
    this.decimal = decimal;
    this.habits = habits;
    this.plain = new PlainNumbers(decimal);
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
    if (readPlain(cell)) {
      return true;
    }
    int mark = scan(cell);
    if (mark != 0 && !written.readInto(value, mark)) {
      throw new BadRowException(TOO_LONG);
    }
    return mark != 0;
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

  /**
   * Takes a cell apart into {@link #written}.
   *
   * @return its decimal mark, which it may not hold; 0 if it is no number
   * @throws BadRowException if it has two readings
   */
  int scan(Bytes cell) {
    if (!written.scan(cell)) {
      return 0;
    }
    int mark = decimal == DecimalMark.EITHER ? markOf() : decimal == DecimalMark.POINT ? '.' : ',';
    if (written.hasTwoReadings() && written.lastMark() == mark) {
      plain.trust(mark);
    }
    return written.allowsMark(mark) ? mark : 0;
  }

  WrittenNumber written() {
    return written;
  }

  PlainNumbers plain() {
    return plain;
  }

  /** Goes on from "is not a number", where the user's decimal mark may be the cause. */
  String markHint() {
    return switch (decimal) {
      case POINT -> " with a decimal point, as -p decimal= says";
      case COMMA -> " with a decimal comma, as -p decimal= says";
      case EITHER -> "";
    };
  }

  private int markOf() {
    if (!written.hasTwoReadings()) {
      return written.allowsMark('.') ? '.' : ',';
    }
    int mark = written.lastMark();
    if (kind == Kind.WHOLE) {
      return mark == '.' ? ',' : '.';
    }
    if (kind == Kind.ANY && (mark == ',' || habits.get().hasDecimalCommas())) {
      throw new BadRowException(
              "could be a fraction or have thousands; name the decimal mark with -p decimal=point or -p decimal=comma")
          .asAmbiguous();
    }
    return mark;
  }
}
