package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.internal.batch.TupleReader;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import java.util.List;

/** Turns some columns of a batch's rows into the bytes of a {@link Tuple}, and back. */
final class TupleLayout {
  private record Cell(Column.Type type, boolean isDescending, Vector values) {}

  private final Cell[] cells;
  private final int groupSize;
  private final Bytes text = new Bytes(0);
  private final TupleReader reader = new TupleReader();

  private TupleLayout(Batch batch, List<Schema.Order> columns, int groupSize) {
    this.groupSize = groupSize;
    cells = new Cell[columns.size()];
    for (int index = 0; index < cells.length; index++) {
      Column column = columns.get(index).column();
      boolean isDescending = columns.get(index).isDescending();
      cells[index] = new Cell(column.type(), isDescending, batch.vectorOf(column));
    }
  }

  static TupleLayout of(Batch batch, List<Column> columns) {
    List<Schema.Order> all = columns.stream().map(each -> new Schema.Order(each, false)).toList();
    return new TupleLayout(batch, all, all.size());
  }

  static TupleLayout ofKey(Batch batch, Schema schema) {
    return new TupleLayout(batch, schema.key(), schema.groupSize());
  }

  /** Makes the first rows the first texts of a column, and notes where each one's group ends. */
  void appendAll(int count, Texts tuples, int[] groupEnds) {
    Bytes out = tuples.start(0);
    for (int row = 0; row < count; row++) {
      tuples.from[row] = out.to();
      groupEnds[row] = append(row, out);
      tuples.to[row] = out.to();
    }
    tuples.end(count - 1);
  }

  /** Appends a row, and returns where the cells of its group end. */
  int append(int row, Bytes out) {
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
        ((Texts) cell.values).get(row, text);
        int mark = startsPart(index) ? Math.min(1, text.length()) : 0;
        out.append(text.array(), text.from() + mark, text.to());
      } else if (cell.isDescending
          && !(cell.values instanceof Numbers && cell.values.isMissing(row))) {
        appendDescending(cell, row, out);
      } else {
        append(cell, row, out);
      }
    }
    return groupSize == cells.length ? out.to() : groupEnd;
  }

  /** Fills a row, whose values are all missing. */
  void read(Bytes tuple, int row) {
    reader.start(tuple);
    for (int index = 0; index < cells.length; index++) {
      Cell cell = cells[index];
      if (cell.type == Column.Type.CELLS) {
        reader.copyCells(startsPart(index), ((Texts) cell.values).start(row));
        ((Texts) cell.values).end(row);
      } else if (!reader.hasNext() || !readNext(cell, row)) {
        throw new IllegalArgumentException("a record has other columns than the schema says");
      }
    }
  }

  /** False if the next cell has another type. */
  private boolean readNext(Cell cell, int row) {
    Column.Type found =
        switch (reader.next()) {
          case TEXT -> Column.Type.TEXT;
          case NUMBER -> Column.Type.NUMBER;
          case DATE -> Column.Type.DATE;
          case MISSING -> null;
        };
    if (found == cell.type && cell.values instanceof Numbers numbers) {
      numbers.set(row, reader.number);
    } else if (found == cell.type) {
      ((Texts) cell.values).set(row, reader.text);
    }
    return found == cell.type || found == null;
  }

  private boolean startsPart(int index) {
    return index == 0 || index == groupSize;
  }

  private static void appendDescending(Cell cell, int row, Bytes out) {
    int start = TupleBytes.startDescending(out);
    append(cell, row, out);
    TupleBytes.endDescending(start, out);
  }

  private static void append(Cell cell, int row, Bytes out) {
    if (cell.type == Column.Type.DATE && !cell.values.isMissing(row)) {
      out.append(TupleBytes.DATE);
    }
    cell.values.appendCell(row, out);
  }
}
