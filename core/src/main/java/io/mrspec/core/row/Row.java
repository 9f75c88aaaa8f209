package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.StandardText;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row. The object is reused for the next, so keep its values and not the row.
 *
 * <p>Asking for any value but a text that is missing throws a {@link BadRowException}, which in a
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

  /** The column of this name, for one whose type was found in the input. */
  public Column column(String name) {
    return batch
        .column(name)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the rows have no column '" + name + "', only " + columns()));
  }

  public boolean isMissing(Column column) {
    return vectorOf(column).isMissing(index);
  }

  /** A value of any type as text, which is empty if it is missing. */
  public String text(Column column) {
    if (column.type() == Column.Type.TEXT) {
      return utf8(column).toString();
    }
    Bytes text = new Bytes();
    new CellPrinter(column, vectorOf(column)).print(index, text);
    return text.toString();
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

  /** The nearest {@code double} to a number, or a float. */
  public double real(Column column) {
    return vectorOf(present(column)) instanceof Floats floats
        ? floats.values[index]
        : decimalOf(require(column, Column.Type.NUMBER)).doubleValue();
  }

  public boolean isTrue(Column column) {
    return wholeOf(column, Column.Type.BOOLEAN) != 0;
  }

  public LocalDateTime timestamp(Column column) {
    return StandardText.timestampOf(wholeOf(column, Column.Type.TIMESTAMP));
  }

  public LocalDate date(Column column) {
    return LocalDate.ofEpochDay(wholeOf(column, Column.Type.DATE));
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
    setWhole(column, Column.Type.NUMBER, number);
  }

  public void set(Column column, double real) {
    ((Floats) vectorOf(require(column, Column.Type.FLOAT))).values[indexToSet()] = real;
  }

  public void set(Column column, boolean truth) {
    setWhole(column, Column.Type.BOOLEAN, truth ? 1 : 0);
  }

  public void set(Column column, LocalDateTime time) {
    setWhole(column, Column.Type.TIMESTAMP, StandardText.microsOf(time));
  }

  public void set(Column column, BigDecimal number) {
    numbersOf(require(column, Column.Type.NUMBER)).set(indexToSet(), number);
  }

  public void set(Column column, LocalDate date) {
    setWhole(column, Column.Type.DATE, date.toEpochDay());
  }

  public void setMissing(Column column) {
    vectorOf(column).setMissing(indexToSet());
  }

  /** The row as a line of output. */
  @Override
  public String toString() {
    return new Tuple().set(this).toString();
  }

  /** Appends all its columns as the cells of a tuple. */
  void appendAll(Bytes out) {
    allColumns().append(index, out);
  }

  /**
   * For a format: fills a row whose values are all missing with a tuple's cells, which are copied.
   *
   * @throws IllegalArgumentException if they do not fit its columns
   */
  public void fill(Tuple tuple) {
    allColumns().read(tuple.bytes(), index);
  }

  private TupleLayout allColumns() {
    if (allColumns == null) {
      allColumns = TupleLayout.of(batch, columns());
    }
    return allColumns;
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
    return numbersOf(present(column)).get(index, decimal);
  }

  private long wholeOf(Column column, Column.Type type) {
    return numbersOf(present(require(column, type))).whole(index);
  }

  private void setWhole(Column column, Column.Type type, long whole) {
    numbersOf(require(column, type)).setWhole(indexToSet(), whole);
  }

  private Column present(Column column) {
    if (isMissing(column)) {
      throw new BadRowException(column.name() + " is missing");
    }
    return column;
  }

  private Numbers numbersOf(Column column) {
    return (Numbers) vectorOf(column);
  }

  private Texts textsOf(Column column) {
    return (Texts) vectorOf(column);
  }

  @SuppressWarnings("ReferenceEquality") // only a way round the look-up by name
  Vector vectorOf(Column column) {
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
