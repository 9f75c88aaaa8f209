package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.StandardText;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.CellPrinter;
import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HexFormat;

/** Writes the values of one column as JSON. Dates and timestamps are strings. */
public final class JsonPrinter {
  private static final long QUOTES = EightBytes.repeat('"');
  private static final long BACKSLASHES = EightBytes.repeat('\\');
  private static final byte[] NULL = {'n', 'u', 'l', 'l'};

  private final Vector values;
  private final CellPrinter plain;
  private final boolean isTime;
  private final Bytes text = new Bytes(0);

  public JsonPrinter(Column column, Vector values) {
    this.values = values;
    plain = new CellPrinter(column, values);
    isTime = column.type() == Column.Type.DATE || column.type() == Column.Type.TIMESTAMP;
  }

  public void print(int row, Bytes out) {
    if (values.isMissing(row)) {
      out.append(NULL, 0, NULL.length);
    } else if (values instanceof Texts texts) {
      printString(texts.get(row, text), out);
    } else if (isTime) {
      plain.print(row, out.append('"'));
      out.append('"');
    } else if (values instanceof Floats floats && isExtreme(Math.abs(floats.values[row]))) {
      printExtreme(floats.values[row], out);
    } else {
      plain.print(row, out);
    }
  }

  /** Appends UTF-8 as a string, in its quotes. */
  public static void printString(Bytes text, Bytes out) {
    byte[] bytes = text.array();
    out.append('"');
    int done = text.from();
    for (int at; (at = firstToEscape(bytes, done, text.to())) < text.to(); done = at + 1) {
      out.append(bytes, done, at).append('\\');
      switch (bytes[at]) {
        case '"', '\\' -> out.append(bytes[at]);
        case '\n' -> out.append('n');
        case '\r' -> out.append('r');
        case '\t' -> out.append('t');
        default -> out.append("u00" + HexFormat.of().toHexDigits(bytes[at]));
      }
    }
    out.append(bytes, done, text.to()).append('"');
  }

  /** Written out in full, pandas would refuse such a float, or read it as 0. */
  private static boolean isExtreme(double magnitude) {
    return magnitude >= 1e18 || (magnitude < 1e-6 && magnitude > 0);
  }

  private static void printExtreme(double value, Bytes out) {
    if (Double.isInfinite(value)) {
      // JSON has no such number. DuckDB, pandas and Python all read this.
      out.append(value < 0 ? "-Infinity" : "Infinity");
    } else {
      Bytes digits = new Bytes();
      StandardText.printFloat(value, digits);
      out.append(
          new BigDecimal(digits.toString())
              .round(MathContext.DECIMAL128)
              .stripTrailingZeros()
              .toString());
    }
  }

  /** At {@code to} or past it if there is none. */
  private static int firstToEscape(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = EightBytes.word(bytes, at, to);
      long marks =
          EightBytes.marksBelow(word, ' ')
              | EightBytes.marksEqual(word, QUOTES)
              | EightBytes.marksEqual(word, BACKSLASHES);
      if (marks != 0) {
        return at + EightBytes.firstMark(marks);
      }
    }
    return to;
  }
}
