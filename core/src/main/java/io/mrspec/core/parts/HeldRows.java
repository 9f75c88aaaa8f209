package io.mrspec.core.parts;

import io.mrspec.core.internal.batch.Spool;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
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

/** All the rows of a join's small input, in memory and found by their keys. */
final class HeldRows {
  /** Gives a sink all the input's rows. */
  interface Input {
    void read(RowReader.Sink sink) throws IOException, InterruptedException;
  }

  /** The row in which every value is missing. It also ends each key's chain of rows. */
  static final int NONE = 0;

  /** The carried columns. */
  final Vector[] columns;

  private final KeyTable table = new KeyTable(1, 1L << 32);
  private final Map<ByteBuffer, Integer> ofLongKeys = new HashMap<>();
  private int[] next = new int[Batch.CAPACITY];
  private int size = 1;

  private HeldRows(JoinJob.Side side, Input input, Spool values)
      throws IOException, InterruptedException {
    Batch batch = new Batch(side.mapped().columns(), Batch.CAPACITY);
    Vector[] key = batch.vectorsOf(side.key);
    TupleLayout keyLayout = TupleLayout.of(batch, side.key);
    TupleLayout valueLayout = TupleLayout.of(batch, side.carried);
    Texts keys = new Texts(Batch.CAPACITY);
    Bytes value = new Bytes();
    input.read(
        new ComputedRows(
            side.mapped(),
            batch,
            (rows, count) -> {
              int kept = JoinRows.withKeys(key, rows, count);
              batch.gather(rows, kept);
              keyLayout.setAll(kept, keys, rows);
              addKeys(keys, kept);
              for (int row = 0; row < kept; row++) {
                valueLayout.append(row, value.clear());
                values.add(value);
              }
            }));
    table.freeze();
    Batch all = new Batch(side.targets, size);
    all.clear(size);
    TupleLayout layout = TupleLayout.of(all, side.targets);
    values.rewind();
    for (int row = 1; values.next(value); row++) {
      layout.read(value, row);
    }
    columns = all.vectorsOf(side.targets);
  }

  static HeldRows read(JoinJob.Side side, Input input) throws IOException, InterruptedException {
    // Only at the end is it known how many rows the columns must hold.
    try (Spool values = new Spool()) {
      return new HeldRows(side, input, values);
    }
  }

  /** Finds a row, or {@link #NONE}, for each of some keys. */
  void find(Texts keys, int count, int[] rows) {
    int[] places = table.locate(keys.bytes(), keys.from, keys.to, 0, count);
    long[] latest = table.numbers();
    for (int index = 0; index < count; index++) {
      rows[index] =
          places[index] != KeyTable.NOWHERE
              ? (int) latest[places[index]]
              : ofLongKeys.isEmpty() ? NONE : ofLongKeys.getOrDefault(copyOf(keys, index), NONE);
    }
  }

  /** Another row of the same key, or {@link #NONE}. */
  int after(int row) {
    return next[row];
  }

  private void addKeys(Texts keys, int count) {
    next = size + count > next.length ? Arrays.copyOf(next, 2 * (size + count)) : next;
    int[] places = table.locate(keys.bytes(), keys.from, keys.to, 0, count);
    long[] latest = table.numbers();
    for (int index = 0; index < count; index++, size++) {
      if (places[index] == KeyTable.NOWHERE) {
        next[size] = Objects.requireNonNullElse(ofLongKeys.put(copyOf(keys, index), size), NONE);
      } else {
        next[size] = (int) latest[places[index]];
        latest[places[index]] = size;
      }
    }
    table.makeRoom();
  }

  private static ByteBuffer copyOf(Texts keys, int index) {
    return ByteBuffer.wrap(Arrays.copyOfRange(keys.bytes(), keys.from[index], keys.to[index]));
  }
}
