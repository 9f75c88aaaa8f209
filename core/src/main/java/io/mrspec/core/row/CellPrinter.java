package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.StandardText;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;

/** Writes the values of one column as text, with no quotes. For formats and expressions. */
public final class CellPrinter {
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

  private void printNumber(Decimal value, Bytes out) {
    if (column.isAsRead()) {
      value.printWithZeros(out);
    } else {
      value.print(out);
    }
  }
}
