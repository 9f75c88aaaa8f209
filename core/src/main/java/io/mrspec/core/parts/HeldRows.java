package io.mrspec.core.parts;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.internal.hash.KeyTable;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.row.TupleLayout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * All the rows of a join's smaller input, in memory and found by their keys. A row is known by
 * where it starts in one array. A key's only row, if it is short, lies beside the key instead,
 * which spares a wait for memory.
 *
 * <pre>
 * row:            [another row of its key: 4 bytes][the length of its cells: 4 bytes][its cells]
 * a key's words:  [unused][its latest row], or [its only row's cells][their length + 1: top byte]
 * </pre>
 */
final class HeldRows {
  /** Gives a sink all the input's rows. */
  interface Input {
    void read(RowReader.Sink sink) throws IOException, InterruptedException;
  }

  /** No row. It ends each key's chain of rows. */
  static final int NONE = 0;

  private static final int SHORT_ROW = 2 * Long.BYTES;
  private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

  private final KeyTable table;
  private final Map<ByteBuffer, Integer> ofLongKeys;
  private final Bytes rows;

  /** The short rows that were found last. Each is known by its index, with all bits flipped. */
  private final byte[] shortRows = new byte[(Batch.CAPACITY + 2) * SHORT_ROW];

  @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
  private long touched;

  private HeldRows(KeyTable table, Map<ByteBuffer, Integer> ofLongKeys, Bytes rows) {
    this.table = table;
    this.ofLongKeys = ofLongKeys;
    this.rows = rows;
  }

  static HeldRows read(JoinJob.Side side, Input input) throws IOException, InterruptedException {
    HeldRows held = new HeldRows(KeyTable.unbounded(2), new HashMap<>(), new Bytes().append(0));
    Batch batch = new Batch(side.mapped().columns(), Batch.CAPACITY);
    Vector[] key = batch.vectorsOf(side.key);
    TupleLayout keyLayout = TupleLayout.of(batch, side.key);
    TupleLayout valueLayout = TupleLayout.of(batch, side.carried);
    Texts keys = new Texts(Batch.CAPACITY);
    Texts values = new Texts(Batch.CAPACITY);
    input.read(
        new ComputedRows(
            side.mapped(),
            batch,
            (rows, count) -> {
              int kept = JoinRows.withKeys(key, rows, count);
              batch.gather(rows, kept);
              keyLayout.setAll(kept, keys, rows);
              valueLayout.setAll(kept, values, rows);
              held.add(keys, values, kept);
            }));
    held.rows.reserve(Long.BYTES);
    return held;
  }

  /** The same rows, for one task to search. */
  HeldRows forTask() {
    return new HeldRows(table.shared(), ofLongKeys, rows);
  }

  /** Finds a row, or {@link #NONE}, for each of some keys. They are valid until the next call. */
  void find(Texts keys, int count, int[] found) {
    int[] places = table.locate(keys.bytes(), keys.from, keys.to, 0, count);
    long[] latest = table.numbers();
    for (int index = 0; index < count; index++) {
      found[index] =
          places[index] != KeyTable.NOWHERE
              ? rowAt(latest, places[index], index)
              : ofLongKeys.isEmpty() ? NONE : ofLongKeys.getOrDefault(copyOf(keys, index), NONE);
    }
    // In a loop of its own, the waits for memory overlap.
    byte[] bytes = rows.array();
    long seen = 0;
    for (int index = 0; index < count; index++) {
      int row = Math.max(NONE, found[index]);
      seen += bytes[row] + bytes[Math.min(row + 3 * Long.BYTES, bytes.length - 1)];
    }
    touched = seen;
  }

  /** Another row of the same key, or {@link #NONE}. */
  int after(int row) {
    return row < 0 ? NONE : (int) EightBytes.word(rows.array(), row);
  }

  /** Makes {@code into} a row's cells. */
  Bytes cellsOf(int row, Bytes into) {
    if (row < 0) {
      int start = ~row * SHORT_ROW;
      return into.view(shortRows, start, start + shortRows[start + SHORT_ROW - 1] - 1);
    }
    int length = (int) (EightBytes.word(rows.array(), row) >>> Integer.SIZE);
    return into.view(rows.array(), row + Long.BYTES, row + Long.BYTES + length);
  }

  private int rowAt(long[] words, int place, int index) {
    long last = words[place + 1];
    EightBytes.put(shortRows, index * SHORT_ROW, words[place]);
    EightBytes.put(shortRows, index * SHORT_ROW + Long.BYTES, last);
    return last >>> LENGTH_SHIFT == 0 ? (int) last : ~index;
  }

  private void add(Texts keys, Texts values, int count) {
    int[] places = table.locate(keys.bytes(), keys.from, keys.to, 0, count);
    long[] words = table.numbers();
    Bytes cells = new Bytes(0);
    for (int index = 0; index < count; index++) {
      int place = places[index];
      values.get(index, cells);
      if (place == KeyTable.NOWHERE) {
        ofLongKeys.compute(
            copyOf(keys, index), (key, row) -> append(cells, row == null ? NONE : row));
      } else if (words[place + 1] == NONE && cells.length() < SHORT_ROW) {
        words[place] = cells.wordAt(0);
        words[place + 1] = cells.wordAt(Long.BYTES) | (cells.length() + 1L) << LENGTH_SHIFT;
      } else {
        int before = rowAt(words, place, 0);
        words[place + 1] =
            append(cells, before < 0 ? append(cellsOf(before, new Bytes(0)), NONE) : before);
      }
    }
    if (!table.makeRoom()) {
      throw new IllegalStateException("the smaller input has too many keys to hold");
    }
  }

  private int append(Bytes cells, int another) {
    int row = rows.to();
    rows.appendBigEndian(
        Long.reverseBytes((long) cells.length() << Integer.SIZE | another), Long.BYTES);
    rows.append(cells);
    return row;
  }

  private static ByteBuffer copyOf(Texts keys, int index) {
    return ByteBuffer.wrap(Arrays.copyOfRange(keys.bytes(), keys.from[index], keys.to[index]));
  }
}
