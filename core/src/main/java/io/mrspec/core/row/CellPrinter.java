package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.StandardText;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.internal.bytes.EightDigits;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;

/** Writes the values of one column as text, with no quotes. For formats and expressions. */
public final class CellPrinter {
  /** With no exponent, the least float has 324 decimals. */
  private static final int LONGEST_FLOAT = 350;

  private static final int LONGEST_OTHER = 32;

  private final Column column;
  private final Vector values;
  private final Decimal number = new Decimal();
  private final Bytes text = new Bytes(0);

  public CellPrinter(Column column, Vector values) {
    this.column = column;
    this.values = values;
  }

  /** Appends nothing for a missing value. */
  public void print(int row, Bytes out) {
    if (values.isMissing(row)) {
      return;
    }
    switch (column.type()) {
      case TEXT -> out.append(((Texts) values).get(row, text));
      case NUMBER -> printNumber(((Numbers) values).get(row, number), out);
      case FLOAT -> StandardText.printFloat(((Floats) values).values[row], out);
      case BOOLEAN -> out.append(((Numbers) values).whole(row) == 0 ? "false" : "true");
      case DATE -> StandardText.printDate(((Numbers) values).whole(row), out);
      case TIMESTAMP -> StandardText.printTimestamp(((Numbers) values).whole(row), out);
      case CELLS -> throw new IllegalArgumentException(column + " is more than one cell");
    }
  }

  /** A length that no value passes that is no text. */
  public int mostBytes() {
    boolean mayBeLong = values instanceof Numbers numbers && numbers.largeBytes() > 0;
    return mayBeLong
        ? Integer.MAX_VALUE - 1
        : values instanceof Floats ? LONGEST_FLOAT : LONGEST_OTHER;
  }

  /**
   * Prints the numbers of up to eight digits in some rows, each at its own end and with a mark
   * after it. Returns how many of the rows it has left, and lists their indexes.
   */
  public int putShort(int[] rows, int count, byte mark, byte[] target, int[] ends, int[] left) {
    if (column.type() != Column.Type.NUMBER) {
      Batch.number(0, count, left);
      return count;
    }
    long[] packed = ((Numbers) values).packed();
    boolean keepsZeros = column.isAsRead();
    int leftCount = 0;
    for (int index = 0; index < count; index++) {
      long unscaled = Packed.unscaled(packed[rows[index]]);
      int scale = Packed.scale(packed[rows[index]]);
      if (EightDigits.fits(unscaled, scale)) {
        int end = EightDigits.put(unscaled, scale, keepsZeros, target, ends[index]);
        target[end] = mark;
        ends[index] = end + 1;
      } else {
        left[leftCount++] = index;
      }
    }
    return leftCount;
  }

  private void printNumber(Decimal value, Bytes out) {
    if (column.isAsRead()) {
      value.printWithZeros(out);
    } else {
      value.print(out);
    }
  }
}
