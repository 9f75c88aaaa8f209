package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.internal.batch.TupleReader;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import java.math.BigDecimal;
import java.util.List;

/**
 * Turns some columns of a batch's rows into the bytes of a {@link Tuple}, and back. It is public
 * for the table pipelines.
 */
public final class TupleLayout {
  record Cell(
      Column.Type type, TupleReader.Kind kind, byte tag, boolean isDescending, Vector values) {
    static Cell of(Column.Type type, boolean isDescending, Vector values) {
      byte tag =
          switch (type) {
            case DATE -> TupleBytes.DATE;
            case TIMESTAMP -> TupleBytes.TIMESTAMP;
            case BOOLEAN -> TupleBytes.BOOLEAN;
            default -> 0;
          };
      String kind = type == Column.Type.CELLS ? "TEXT" : type.name();
      return new Cell(type, TupleReader.Kind.valueOf(kind), tag, isDescending, values);
    }

    void append(int row, Bytes out) {
      if (values.isMissing(row)) {
        out.append(TupleBytes.MISSING);
        return;
      }
      int start = isDescending ? TupleBytes.startDescending(out) : 0;
      values.appendCell(row, tag == 0 ? out : out.append(tag));
      if (isDescending) {
        TupleBytes.endDescending(start, out);
      }
    }
  }

  private final List<Column> columns;
  final Cell[] cells;
  final int groupSize;
  private final TuplesByColumns byColumns;
  private final Numbers[] asRead;

  private final TupleReader reader = new TupleReader();

  /** Equal numbers are one group, so only columns from {@code firstAsRead} on keep their zeros. */
  private TupleLayout(Batch batch, List<Schema.Order> columns, int groupSize, int firstAsRead) {
    this.columns = columns.stream().map(Schema.Order::column).toList();
    this.groupSize = groupSize;
    asRead =
        columns.stream()
            .skip(firstAsRead)
            .map(Schema.Order::column)
            .filter(Column::isAsRead)
            .map(batch::vectorOf)
            .toArray(Numbers[]::new);
    cells = new Cell[columns.size()];
    for (int index = 0; index < cells.length; index++) {
      Column column = columns.get(index).column();
      boolean isDescending = columns.get(index).isDescending();
      cells[index] = Cell.of(column.type(), isDescending, batch.vectorOf(column));
    }
    byColumns = new TuplesByColumns(this);
  }

  public static TupleLayout of(Batch batch, List<Column> columns) {
    List<Schema.Order> all = columns.stream().map(each -> new Schema.Order(each, false)).toList();
    return new TupleLayout(batch, all, all.size(), 0);
  }

  static TupleLayout ofKey(Batch batch, Schema schema) {
    return new TupleLayout(batch, schema.key(), schema.groupSize(), schema.groupSize());
  }

  /** Makes the first rows the first texts of a column, and notes where each one's group ends. */
  public void setAll(int count, Texts tuples, int[] groupEnds) {
    tuples.clear(count);
    if (count == 0 || byColumns.setAll(count, tuples, groupEnds)) {
      return;
    }
    tuples.clear(count);
    Bytes out = tuples.start(0);
    for (int row = 0; row < count; row++) {
      tuples.from[row] = out.to();
      groupEnds[row] = append(row, out);
      tuples.to[row] = out.to();
    }
    tuples.end(count - 1);
  }

  /** Appends a row, and returns where the cells of its group end. */
  public int append(int row, Bytes out) {
    int groupEnd = groupSize == 0 ? out.append(TupleBytes.NO_CELL).to() : 0;
    for (int index = 0; index < cells.length; index++) {
      Cell cell = cells[index];
      if (index == groupSize) {
        groupEnd = out.to();
        out.append(TupleBytes.END_OF_GROUP);
      } else if (index > 0 && cell.type != Column.Type.CELLS) {
        out.append(TupleBytes.NEXT_CELL);
      }
      if (cell.type == Column.Type.CELLS) {
        Texts run = (Texts) cell.values;
        int from = run.from[row] + (startsPart(index) ? 1 : 0);
        if (from < run.to[row]) {
          out.append(run.bytes(), from, run.to[row]);
        }
      } else {
        cell.append(row, out);
      }
    }
    out.setLength(putScales(row, out.reserve(2 + asRead.length), out.to()));
    return groupSize == cells.length ? out.to() : groupEnd;
  }

  boolean hasScales() {
    return asRead.length > 0;
  }

  /** False if none of the first rows has any. */
  boolean mayHaveScales(int count) {
    boolean areWhole = true;
    for (Numbers numbers : asRead) {
      areWhole = areWhole && numbers.areWhole(count);
    }
    return !areWhole;
  }

  /** Writes a row's scales if any is not 0, and returns where the tuple then ends. */
  int putScales(int row, byte[] target, int at) {
    target[at] = TupleBytes.NEXT_CELL;
    target[at + 1] = TupleBytes.SCALES;
    int end = at + 2;
    int decimals = 0;
    for (Numbers numbers : asRead) {
      long number = numbers.packed()[row];
      int scale = Packed.isSmall(number) ? Packed.scale(number) : 0;
      decimals |= scale;
      target[end++] = (byte) ('0' + scale);
    }
    return decimals == 0 ? at : end;
  }

  /** Fills a row, whose values are all missing. */
  public void read(Bytes tuple, int row) {
    reader.start(tuple);
    for (int index = 0; index < cells.length; index++) {
      Cell cell = cells[index];
      if (cell.type == Column.Type.CELLS) {
        reader.copyCells(startsPart(index), ((Texts) cell.values).start(row));
        ((Texts) cell.values).end(row);
      } else if (!reader.hasNext() || !readNext(cell, row)) {
        throw misfit(tuple);
      }
    }
    readEnd(tuple, row);
  }

  /** Reads the one cell that starts at a place, and returns where the next does. */
  int readCell(Cell cell, Bytes tuple, int place, int row) {
    if (!reader.start(tuple).moveTo(place).hasNext() || !readNext(cell, row)) {
      throw misfit(tuple);
    }
    return reader.place();
  }

  /** Reads what follows the last cell. */
  void readEnd(Bytes tuple, int place, int row) {
    reader.start(tuple).moveTo(place);
    readEnd(tuple, row);
  }

  private void readEnd(Bytes tuple, int row) {
    if (cells.length > 0 && reader.hasNext()) {
      throw misfit(tuple);
    }
    for (int index = 0; index < asRead.length; index++) {
      long[] packed = asRead[index].packed();
      packed[row] = Packed.withScale(packed[row], reader.scale(index));
    }
  }

  /** False if the next cell has another type. A number also fits a float, and the reverse. */
  private boolean readNext(Cell cell, int row) {
    TupleReader.Kind kind = reader.next();
    if (kind == TupleReader.Kind.MISSING) {
      return true;
    }
    if (kind != cell.kind) {
      return readAsOtherNumber(kind, cell, row);
    }
    if (cell.values instanceof Numbers numbers) {
      numbers.set(row, reader.number);
    } else if (cell.values instanceof Floats floats) {
      floats.values[row] = reader.real();
    } else {
      ((Texts) cell.values).set(row, reader.text);
    }
    return true;
  }

  private boolean readAsOtherNumber(TupleReader.Kind kind, Cell cell, int row) {
    if (kind == TupleReader.Kind.NUMBER && cell.values instanceof Floats floats) {
      floats.values[row] = reader.number.doubleValue();
      return true;
    }
    if (kind == TupleReader.Kind.FLOAT
        && cell.type == Column.Type.NUMBER
        && Double.isFinite(reader.real())) {
      ((Numbers) cell.values).set(row, BigDecimal.valueOf(reader.real()));
      return true;
    }
    return false;
  }

  private IllegalArgumentException misfit(Bytes bytes) {
    Tuple tuple = new Tuple();
    tuple.bytes().append(bytes);
    return new IllegalArgumentException(
        "the cells " + tuple.cells() + " do not fit the columns " + columns);
  }

  boolean startsPart(int index) {
    return index == 0 || index == groupSize;
  }
}
