package io.mrspec.core.parts;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.TupleColumns;
import io.mrspec.core.row.TupleLayout;
import java.io.IOException;
import java.util.stream.Stream;

/** Joins each batch of one input with the other, which is held in memory. */
final class MapJoin implements ComputedRows.Taker {
  private final JoinJob.Kind kind;
  private final Batch batch;
  private final HeldRows held;
  private final ResultBatch out;
  private final TupleLayout keyLayout;
  private final Vector[] sources;
  private final Vector[] targets;
  private final TupleColumns heldColumns;
  private final Texts keys = new Texts(Batch.CAPACITY);
  private final int[] matches = new int[Batch.CAPACITY];
  private final int[] ownRows = new int[Batch.CAPACITY];
  private final Bytes cells = new Bytes(0);
  private int size;
  private long bytes;

  /**
   * @param side the input whose batches it takes
   */
  MapJoin(JoinJob.Side side, Batch batch, HeldRows held, ResultBatch out) {
    kind = side.join().kind;
    this.batch = batch;
    this.held = held;
    this.out = out;
    keyLayout = TupleLayout.of(batch, side.key);
    sources = batch.vectorsOf(Stream.concat(side.key.stream(), side.carried.stream()).toList());
    targets =
        out.batch()
            .vectorsOf(
                Stream.concat(side.join().keyColumns.stream(), side.targets.stream()).toList());
    heldColumns = out.tuplesOf(side.other().targets);
  }

  @Override
  public void take(int[] rows, int count) throws IOException, InterruptedException {
    batch.gather(rows, count);
    keyLayout.setAll(count, keys, matches);
    held.find(keys, count, matches);
    boolean keepsUnmatched = kind.keepsUnmatched(0);
    boolean pairs = kind.pairs();
    for (int row = 0; row < count; row++) {
      int match = matches[row];
      if (match == HeldRows.NONE ? keepsUnmatched : kind == JoinJob.Kind.SEMI) {
        add(row);
      }
      for (; match != HeldRows.NONE && pairs; match = held.after(match)) {
        heldColumns.add(held.cellsOf(match, cells), size);
        // A row that recurs is copied each time by whatever computes with it or writes it.
        bytes += cells.length() + (match == matches[row] ? 0 : textBytesOf(row));
        add(row);
      }
    }
    flush();
  }

  private long textBytesOf(int row) {
    long length = 0;
    for (Vector source : sources) {
      length += source instanceof Texts texts ? texts.get(row, cells).length() : 0;
    }
    return length;
  }

  private void add(int row) throws IOException, InterruptedException {
    ownRows[size++] = row;
    if (size == Batch.CAPACITY || bytes > ResultBatch.MOST_BYTES) {
      flush();
    }
  }

  private void flush() throws IOException, InterruptedException {
    if (size > 0) {
      for (int column = 0; column < targets.length; column++) {
        targets[column].gather(sources[column], ownRows, size);
      }
      out.write(size);
    }
    size = 0;
    bytes = 0;
  }
}
