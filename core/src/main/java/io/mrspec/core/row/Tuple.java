package io.mrspec.core.row;

import io.mrspec.core.internal.batch.StandardText;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.internal.batch.TupleReader;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.OrderedDecimals;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.Printable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some cells as a Hadoop key or value. Tuples sort by their cells from the left, and print with
 * tabs between them.
 */
public class Tuple extends OrderedKey implements Printable {
  private final TupleReader reader = new TupleReader();

  /**
   * Takes {@code String}s, any {@code Number}s, {@code Boolean}s, {@code LocalDate}s, {@code
   * LocalDateTime}s, and null for a missing cell.
   */
  public static Tuple of(@Nullable Object... cells) {
    return new Tuple().set(cells);
  }

  /** Becomes these cells, as {@link #of} takes them. */
  public final Tuple set(@Nullable Object... cells) {
    Bytes out = bytes().clear();
    for (int index = 0; index < cells.length; index++) {
      append(cells[index], index == 0 ? out : out.append(TupleBytes.NEXT_CELL));
    }
    return this;
  }

  /** Becomes all the columns of a row. */
  public final Tuple set(Row row) {
    row.appendAll(bytes().clear());
    return this;
  }

  /**
   * Each is a {@code String}, a {@code BigDecimal}, a {@code Double}, a {@code Boolean}, a {@code
   * LocalDate}, a {@code LocalDateTime}, or null.
   */
  public final List<@Nullable Object> cells() {
    List<@Nullable Object> cells = new ArrayList<>();
    for (reader.start(bytes()); reader.hasNext(); ) {
      cells.add(
          switch (reader.next()) {
            case TEXT -> reader.text.toString();
            case NUMBER -> new BigDecimal(reader.number.toString());
            case FLOAT -> reader.real();
            case BOOLEAN -> reader.number.longValueExact() != 0;
            case DATE -> LocalDate.ofEpochDay(reader.number.longValueExact());
            case TIMESTAMP -> StandardText.timestampOf(reader.number.longValueExact());
            case LIST -> shownList();
            case MISSING -> null;
          });
    }
    return cells;
  }

  /**
   * The cell at an index from 0.
   *
   * @throws ArithmeticException unless it is a whole number that fits
   */
  public final long whole(int index) {
    skip(index);
    if (!reader.hasNext() || reader.next() != TupleReader.Kind.NUMBER) {
      throw new ArithmeticException("cell " + index + " is no number");
    }
    return reader.number.longValueExact();
  }

  @Override
  public void print(Bytes line) {
    reader.start(bytes());
    while (reader.hasNext()) {
      switch (reader.next()) {
        case TEXT -> reader.printText(line);
        case NUMBER -> reader.number.print(line);
        case FLOAT -> StandardText.printFloat(reader.real(), line);
        case BOOLEAN -> line.append(reader.number.longValueExact() == 0 ? "false" : "true");
        case DATE -> StandardText.printDate(reader.number.longValueExact(), line);
        case TIMESTAMP -> StandardText.printTimestamp(reader.number.longValueExact(), line);
        case LIST -> line.append(shownList());
        case MISSING -> {}
      }
      if (reader.hasNext()) {
        line.append('\t');
      }
    }
  }

  @Override
  public final String toString() {
    return bytes().length() == 0 ? "" : Printable.text(this);
  }

  private String shownList() {
    return HexFormat.of().formatHex(reader.text.toArray());
  }

  private void skip(int count) {
    reader.start(bytes());
    for (int index = 0; index < count && reader.hasNext(); index++) {
      reader.next();
    }
  }

  private void append(@Nullable Object cell, Bytes out) {
    Decimal number = reader.number;
    if (cell == null) {
      out.append(TupleBytes.MISSING);
    } else if (cell instanceof Long || cell instanceof Integer) {
      OrderedDecimals.append(number.setWhole(((Number) cell).longValue()), out);
    } else if (cell instanceof Double || cell instanceof Float) {
      TupleBytes.appendFloat(((Number) cell).doubleValue(), out);
    } else if (cell instanceof Boolean truth) {
      OrderedDecimals.append(number.setWhole(truth ? 1 : 0), out.append(TupleBytes.BOOLEAN));
    } else if (cell instanceof LocalDateTime time) {
      OrderedDecimals.append(
          number.setWhole(StandardText.microsOf(time)), out.append(TupleBytes.TIMESTAMP));
    } else if (cell instanceof Number) {
      OrderedDecimals.append(number.set(new BigDecimal(cell.toString())), out);
    } else if (cell instanceof LocalDate date) {
      OrderedDecimals.append(number.setWhole(date.toEpochDay()), out.append(TupleBytes.DATE));
    } else {
      Bytes text = reader.text.clear().append(cell.toString());
      TupleBytes.appendText(text.array(), 0, text.length(), out);
    }
  }
}
