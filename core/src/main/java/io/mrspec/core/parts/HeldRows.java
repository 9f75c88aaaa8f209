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
import java.util.Objects;

/**
 * All the rows of a join's smaller input, in memory and found by their keys. A row is known by
 * where it starts in one array.
 *
 * <pre>row: [another row of its key: 4 bytes][the length of its cells: 4 bytes][its cells]</pre>
 */
final class HeldRows {
  /** Gives a sink all the input's rows. */
  interface Input {
    void read(RowReader.Sink sink) throws IOException, InterruptedException;
  }

  /** No row. It ends each key's chain of rows. */
  static final int NONE = 0;

  private final KeyTable table;
  private final Map<ByteBuffer, Integer> ofLongKeys;
  private final Bytes rows;

  @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
  private long touched;

  private HeldRows(KeyTable table, Map<ByteBuffer, Integer> ofLongKeys, Bytes rows) {
    this.table = table;
    this.ofLongKeys = ofLongKeys;
    this.rows = rows;
  }

  static HeldRows read(JoinJob.Side side, Input input) throws IOException, InterruptedException {
    HeldRows held = new HeldRows(new KeyTable(1, 1L << 33), new HashMap<>(), new Bytes().append(0));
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

  /** Finds a row, or {@link #NONE}, for each of some keys. */
  void find(Texts keys, int count, int[] found) {
    int[] places = table.locate(keys.bytes(), keys.from, keys.to, 0, count);
    long[] latest = table.numbers();
    for (int index = 0; index < count; index++) {
      found[index] =
          places[index] != KeyTable.NOWHERE
              ? (int) latest[places[index]]
              : ofLongKeys.isEmpty() ? NONE : ofLongKeys.getOrDefault(copyOf(keys, index), NONE);
    }
    // In a loop of its own, the waits for memory overlap.
    byte[] bytes = rows.array();
    long seen = 0;
    for (int index = 0; index < count; index++) {
      seen +=
          bytes[found[index]] + bytes[Math.min(found[index] + 3 * Long.BYTES, bytes.length - 1)];
    }
    touched = seen;
  }

  /** Another row of the same key, or {@link #NONE}. */
  int after(int row) {
    return (int) EightBytes.word(rows.array(), row);
  }

  /** Makes {@code into} a row's cells. */
  Bytes cellsOf(int row, Bytes into) {
    int length = (int) (EightBytes.word(rows.array(), row) >>> Integer.SIZE);
    return into.view(rows.array(), row + Long.BYTES, row + Long.BYTES + length);
  }

  private void add(Texts keys, Texts values, int count) {
    int[] places = table.locate(keys.bytes(), keys.from, keys.to, 0, count);
    long[] latest = table.numbers();
    for (int index = 0; index < count; index++) {
      int row = rows.to();
      long before;
      if (places[index] == KeyTable.NOWHERE) {
        before = Objects.requireNonNullElse(ofLongKeys.put(copyOf(keys, index), row), NONE);
      } else {
        before = latest[places[index]];
        latest[places[index]] = row;
      }
      long length = (long) values.to[index] - values.from[index];
      rows.appendBigEndian(Long.reverseBytes(length << Integer.SIZE | before), Long.BYTES);
      rows.append(values.bytes(), values.from[index], values.to[index]);
    }
    table.makeRoom();
  }

  private static ByteBuffer copyOf(Texts keys, int index) {
    return ByteBuffer.wrap(Arrays.copyOfRange(keys.bytes(), keys.from[index], keys.to[index]));
  }
}
