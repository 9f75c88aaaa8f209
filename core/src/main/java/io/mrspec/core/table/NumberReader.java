package io.mrspec.core.table;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.EightBytes;
import org.jspecify.annotations.Nullable;

/**
 * Reads the exact numbers of one column of one file. Digits with a sign and one mark are read eight
 * bytes at a time; {@link WrittenNumber} reads every other form.
 */
public final class NumberReader {
  /** What a column holds, which settles {@code 1,234} where no decimal mark is given. */
  public enum Kind {
    /** Any number: {@code 1,234} is refused, and so is {@code 1.234} among decimal commas. */
    ANY,
    /** Small measures: {@code 1,234} and {@code 1.234} are fractions. */
    SMALL,
    /** Counts: {@code 1,234} and {@code 1.234} are 1234. */
    WHOLE
  }

  private static final int GROUP_DIGITS = 3;
  private static final long ZEROS = EightBytes.repeat('0');
  private static final long NOT_PLAIN = -1;
  private static final int NO_MARK = -1;

  private final Columns columns;
  private final Column column;
  private final Kind kind;
  private final DecimalMark decimal;
  private final Decimal value = new Decimal();
  private final WrittenNumber written = new WrittenNumber();
  private int markAt;

  /** The mark that is known to start a fraction even before three digits; else 0. */
  private int sureMark;

  private @Nullable Boolean hasDecimalCommas;

  public NumberReader(Columns columns, Column column, Kind kind, DecimalMark decimal) {
    this.columns = columns;
    this.column = column;
    this.kind = kind;
    this.decimal = decimal;
  }

  /** The number last read. The reader reuses it, and the caller may change it. */
  public Decimal value() {
    return value;
  }

  /** Reads the column's cell. */
  public Decimal read(Row row) throws BadRowException {
    Bytes cell = column.cell(row);
    if (!readPlain(cell) && !readWritten(cell)) {
      throw column.refusal(
          cell,
          cell.length() == 0 ? "is empty, but must be a number" : "is not a number" + markHint());
    }
    return value;
  }

  /**
   * Reads a cell, or a part of one, into {@link #value}.
   *
   * @return false if it is no number
   * @throws BadRowException if it has two readings or too many digits
   */
  public boolean tryRead(Bytes cell) throws BadRowException {
    return readPlain(cell) || readWritten(cell);
  }

  /** The quick half of {@link #tryRead}: false means only that the cell is not in a plain form. */
  public boolean readPlain(Bytes cell) {
    byte[] bytes = cell.array();
    int to = cell.to();
    // -1 after a minus sign, else 0. No branch, since signs are random.
    int sign = (((bytes[cell.from()] & 0xFF) ^ '-') - 1) >> 31;
    int from = cell.from() - sign;
    markAt = NO_MARK;
    long digits =
        from < to && to - from <= Long.BYTES
            ? digits(bytes, from, to)
            : manyDigits(bytes, from, to);
    int scale = markAt == NO_MARK ? 0 : to - 1 - markAt;
    if (digits < 0 || (markAt != NO_MARK && !startsFraction(bytes[markAt], scale))) {
      return false;
    }
    value.set((digits ^ sign) - sign, scale);
    return true;
  }

  private boolean startsFraction(byte mark, int scale) {
    boolean isAllowed =
        mark == '.' ? decimal != DecimalMark.COMMA : mark == ',' && decimal != DecimalMark.POINT;
    return isAllowed && scale > 0 && (scale != GROUP_DIGITS || mark == sureMark);
  }

  /** The value of one to eight bytes, of which one may be no digit: that is noted as the mark. */
  private long digits(byte[] bytes, int from, int to) {
    long word = (EightBytes.word(bytes, from) ^ ZEROS) << (Byte.SIZE * (from - to));
    long others = ((word + EightBytes.repeat(0x80 - 10)) | word) & EightBytes.TOP_BITS;
    if (others != 0) {
      if ((others & (others - 1)) != 0 || markAt != NO_MARK) {
        return NOT_PLAIN;
      }
      markAt = to - Long.BYTES + EightBytes.firstMark(others);
      long before = (others >>> 7) - 1;
      word = (word & before) << Byte.SIZE | (word & (~before << Byte.SIZE));
    }
    // Joins neighbours in all lanes at once: 1+1 digits, 2+2, then 4+4.
    long twos = (word * (10 << 8 | 1)) >>> 8 & 0x00FF00FF00FF00FFL;
    long fours = (twos * (100 << 16 | 1)) >>> 16 & 0x0000FFFF0000FFFFL;
    return (fours * (10_000L << 32 | 1)) >>> 32;
  }

  private long manyDigits(byte[] bytes, int from, int to) {
    int length = to - from;
    if (length <= 0 || length > Decimal.MAX_SCALE + 1) {
      return NOT_PLAIN;
    }
    int end = from + (length - 1) % Long.BYTES + 1;
    long total = digits(bytes, from, end);
    for (; end < to && total >= 0; end += Long.BYTES) {
      long more = digits(bytes, end, end + Long.BYTES);
      total = more < 0 ? NOT_PLAIN : total * Decimal.powerOfTen(markAt >= end ? 7 : 8) + more;
    }
    return length > Decimal.MAX_SCALE && markAt == NO_MARK ? NOT_PLAIN : total;
  }

  private boolean readWritten(Bytes cell) throws BadRowException {
    if (!written.scan(cell)) {
      return false;
    }
    int mark =
        decimal == DecimalMark.EITHER ? markOf(cell) : decimal == DecimalMark.POINT ? '.' : ',';
    if (!written.allowsMark(mark)) {
      return false;
    }
    if (written.hasTwoReadings() && written.lastMark() == mark) {
      sureMark = mark;
    }
    if (!written.readInto(value, mark)) {
      throw column.refusal(
          cell, "has more than the limit of " + WrittenNumber.MAX_DIGITS + " digits");
    }
    return true;
  }

  /** The decimal mark of the number just scanned, which may not hold it. */
  private int markOf(Bytes cell) throws BadRowException {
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
      for (Row row : columns.firstRecords()) {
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
  public String markHint() {
    return switch (decimal) {
      case POINT -> " with a decimal point, as -p decimal= says";
      case COMMA -> " with a decimal comma, as -p decimal= says";
      case EITHER -> "";
    };
  }
}
