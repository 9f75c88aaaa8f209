package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.OrderedDecimals;
import java.util.List;

/**
 * Gathers tuples, and then does {@link TupleLayout#read} for them all, a column at a time. Its
 * loops take texts and numbers as they mostly are, and leave any other cell to the layout. It is
 * public for the table pipelines.
 */
public final class TupleColumns {
  private static final int PADDING = 2 * Long.BYTES;

  private final TupleLayout layout;
  private final Bytes tuples = new Bytes();
  private final int[] rows = new int[Batch.CAPACITY];
  private final int[] starts = new int[Batch.CAPACITY];
  private final int[] ends = new int[Batch.CAPACITY];

  /** Where each tuple's next cell starts. */
  private final int[] cells = new int[Batch.CAPACITY];

  private final int[] left = new int[Batch.CAPACITY];
  private final Decimal number = new Decimal();
  private final Bytes tuple = new Bytes(0);
  private int count;

  /** None of the columns may be of type {@code CELLS}. */
  public TupleColumns(Batch batch, List<Column> columns) {
    layout = TupleLayout.of(batch, columns);
  }

  /** Keeps a copy of the tuple in {@code [from, to)}, for a row whose values are all missing. */
  public void add(byte[] bytes, int from, int to, int row) {
    rows[count] = row;
    starts[count] = tuples.to();
    ends[count++] = tuples.append(bytes, from, to).to();
    tuples.append(TupleBytes.END_OF_GROUP);
  }

  public void add(Bytes added, int row) {
    add(added.array(), added.from(), added.to(), row);
  }

  /** Fills the rows. Their texts are valid until the next tuple is added. */
  public void read() {
    byte[] bytes = tuples.reserve(PADDING);
    for (int index = 0; index < count; index++) {
      cells[index] = starts[index] + (bytes[starts[index]] == TupleBytes.NO_CELL ? 2 : 0);
    }
    for (TupleLayout.Cell cell : layout.cells) {
      int leftCount;
      if (cell.values() instanceof Texts texts) {
        leftCount = readTexts(bytes, texts);
      } else if (cell.values() instanceof Numbers numbers) {
        leftCount = readNumbers(bytes, cell.tag(), numbers.packed());
      } else {
        Batch.number(0, count, left);
        leftCount = count;
      }
      for (int next = 0; next < leftCount; next++) {
        int index = left[next];
        cells[index] = layout.readCell(cell, tupleAt(index), cells[index], rows[index]);
      }
    }
    for (int index = 0; layout.cells.length > 0 && index < count; index++) {
      if (cells[index] <= ends[index] || layout.hasScales()) {
        layout.readEnd(tupleAt(index), cells[index], rows[index]);
      }
    }
    tuples.clear();
    count = 0;
  }

  /** Returns how many it has left. */
  private int readTexts(byte[] bytes, Texts texts) {
    texts.lieIn(bytes);
    int leftCount = 0;
    for (int index = 0; index < count; index++) {
      int from = cells[index];
      int to = TupleBytes.plainTextEnd(bytes, from, ends[index]);
      if (to > from) {
        texts.from[rows[index]] = from;
        texts.to[rows[index]] = to;
        cells[index] = to + 1;
      } else {
        left[leftCount++] = index;
      }
    }
    return leftCount;
  }

  private int readNumbers(byte[] bytes, byte tag, long[] packed) {
    int tagLength = tag == 0 ? 0 : 1;
    int leftCount = 0;
    for (int index = 0; index < count; index++) {
      int from = cells[index];
      long value = Packed.NONE;
      if (from < ends[index]
          && (tag == 0 ? OrderedDecimals.startsNumber(bytes[from]) : bytes[from] == tag)) {
        from = OrderedDecimals.read(bytes, from + tagLength, number) + 1;
        value = Packed.of(number);
      }
      if (value != Packed.NONE) {
        packed[rows[index]] = value;
        cells[index] = from;
      } else {
        left[leftCount++] = index;
      }
    }
    return leftCount;
  }

  private Bytes tupleAt(int index) {
    return tuple.view(tuples.array(), starts[index], ends[index]);
  }
}
