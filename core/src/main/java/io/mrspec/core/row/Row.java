package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row. The object is reused for the next, so keep its values and not the row.
 *
 * <p>Asking for a number or a date that is missing throws a {@link BadRowException}, which in a
 * mapper makes the row a bad record.
 */
public final class Row {
  /** A column that is one of the very objects asked for before is found without its name. */
  private static final int MOST_REMEMBERED = 16;

  private final Batch batch;
  private final Column[] asked = new Column[MOST_REMEMBERED];
  private final Vector[] vectors = new Vector[MOST_REMEMBERED];
  private final Bytes bytes = new Bytes();
  private final Decimal decimal = new Decimal();
  private @Nullable TupleLayout allColumns;
  private int askedCount;
  private int index;
  private boolean isWritten;

  /** For a format that fills its rows one at a time. */
  public Row(Batch batch) {
    this.batch = batch;
  }

  public List<Column> columns() {
    return batch.columns();
  }

  public boolean isMissing(Column column) {
    return vectorOf(column).isMissing(index);
  }

  public String text(Column column) {
    return utf8(column).toString();
  }

  /** A text without making a {@code String}. It is valid until the next call on this row. */
  public Bytes utf8(Column column) {
    return textsOf(require(column, Column.Type.TEXT)).get(index, bytes);
  }

  public BigDecimal number(Column column) {
    return decimalOf(require(column, Column.Type.NUMBER)).toBigDecimal();
  }

  /** A number that must be whole, and fit. */
  public long whole(Column column) {
    long packed = numbersOf(require(column, Column.Type.NUMBER)).packed()[index];
    return Packed.tag(packed) == Packed.WHOLE ? Packed.unscaled(packed) : exactlyWhole(column);
  }

  /** The nearest {@code double} to a number. */
  public double real(Column column) {
    return decimalOf(require(column, Column.Type.NUMBER)).doubleValue();
  }

  public LocalDate date(Column column) {
    return LocalDate.ofEpochDay(decimalOf(require(column, Column.Type.DATE)).longValueExact());
  }

  /** The cells of such a column, as {@link Tuple#cells} gives them. */
  public List<@Nullable Object> cells(Column column) {
    Tuple tuple = new Tuple();
    textsOf(require(column, Column.Type.CELLS)).get(index, tuple.bytes());
    // A mark stands before each, so the first cell is none.
    List<@Nullable Object> cells = tuple.cells();
    return cells.subList(1, cells.size());
  }

  public void set(Column column, String text) {
    Texts texts = textsOf(require(column, Column.Type.TEXT));
    texts.start(indexToSet()).append(text);
    texts.end(index);
  }

  public void set(Column column, long number) {
    numbersOf(require(column, Column.Type.NUMBER)).set(indexToSet(), decimal.setWhole(number));
  }

  public void set(Column column, BigDecimal number) {
    numbersOf(require(column, Column.Type.NUMBER)).set(indexToSet(), decimal.set(number));
  }

  public void set(Column column, LocalDate date) {
    numbersOf(require(column, Column.Type.DATE))
        .set(indexToSet(), decimal.setWhole(date.toEpochDay()));
  }

  public void setMissing(Column column) {
    if (vectorOf(column) instanceof Numbers numbers) {
      numbers.packed()[indexToSet()] = Packed.MISSING;
    } else {
      textsOf(column).set(indexToSet(), bytes.clear());
    }
  }

  /** The row as a line of output. */
  @Override
  public String toString() {
    return new Tuple().set(this).toString();
  }

  /** Appends all its columns as the cells of a tuple. */
  void appendAll(Bytes out) {
    if (allColumns == null) {
      allColumns = TupleLayout.of(batch, columns());
    }
    allColumns.append(index, out);
  }

  int index() {
    return index;
  }

  /** For that format, and the engine. */
  public void moveTo(int row) {
    index = row;
    isWritten = false;
  }

  /** Notes that the row waits in its batch to be written, and says whether it already did. */
  boolean markWritten() {
    boolean wasWritten = isWritten;
    isWritten = true;
    return wasWritten;
  }

  /** A row that waits to be written must stay as it is, so a copy is changed. */
  private int indexToSet() {
    if (isWritten) {
      batch.copy(index, batch.spare());
      moveTo(batch.spare());
    }
    return index;
  }

  private long exactlyWhole(Column column) {
    try {
      return decimalOf(column).longValueExact();
    } catch (ArithmeticException e) {
      throw new BadRowException(
          column.name() + " '" + decimal + "' is not a whole number of 64 bits");
    }
  }

  private Decimal decimalOf(Column column) {
    if (isMissing(column)) {
      throw new BadRowException(column.name() + " is missing");
    }
    return numbersOf(column).get(index, decimal);
  }

  Numbers numbersOf(Column column) {
    return (Numbers) vectorOf(column);
  }

  private Texts textsOf(Column column) {
    return (Texts) vectorOf(column);
  }

  @SuppressWarnings("ReferenceEquality") // only a way round the look-up by name
  private Vector vectorOf(Column column) {
    for (int place = 0; place < askedCount; place++) {
      if (asked[place] == column) {
        return vectors[place];
      }
    }
    return lookUp(column);
  }

  private Vector lookUp(Column column) {
    Vector vector = batch.vectorOf(column);
    if (askedCount < MOST_REMEMBERED) {
      asked[askedCount] = column;
      vectors[askedCount++] = vector;
    }
    return vector;
  }

  private static Column require(Column column, Column.Type type) {
    if (column.type() != type) {
      throw new IllegalArgumentException(column + " is no column of " + type);
    }
    return column;
  }
}
