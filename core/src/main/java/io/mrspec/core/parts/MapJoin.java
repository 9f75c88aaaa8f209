package io.mrspec.core.parts;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.TupleLayout;
import java.io.IOException;
import java.util.stream.Stream;

/** Joins each batch of the first input with a second input that is held in memory. */
final class MapJoin implements ComputedRows.Taker {
  private final JoinJob.Kind kind;
  private final Batch batch;
  private final HeldRows held;
  private final ResultBatch out;
  private final TupleLayout keyLayout;
  private final Vector[] firstSources;
  private final Vector[] firstTargets;
  private final Vector[] secondTargets;
  private final Texts keys = new Texts(Batch.CAPACITY);
  private final int[] matches = new int[Batch.CAPACITY];
  private final int[] firstRows = new int[Batch.CAPACITY];
  private final int[] secondRows = new int[Batch.CAPACITY];
  private int size;

  MapJoin(JoinJob job, Batch batch, HeldRows held, ResultBatch out) {
    kind = job.kind;
    this.batch = batch;
    this.held = held;
    this.out = out;
    keyLayout = TupleLayout.of(batch, job.first.key);
    firstSources =
        batch.vectorsOf(Stream.concat(job.first.key.stream(), job.first.carried.stream()).toList());
    firstTargets =
        out.batch()
            .vectorsOf(Stream.concat(job.keyColumns.stream(), job.first.targets.stream()).toList());
    secondTargets = out.batch().vectorsOf(job.second.targets);
  }

  @Override
  public void take(int[] rows, int count) throws IOException, InterruptedException {
    batch.gather(rows, count);
    keyLayout.setAll(count, keys, matches);
    held.find(keys, count, matches);
    for (int row = 0; row < count; row++) {
      int match = matches[row];
      if (match == HeldRows.NONE ? kind.keepsUnmatched(0) : kind == JoinJob.Kind.SEMI) {
        add(row, HeldRows.NONE);
      }
      for (; match != HeldRows.NONE && kind.pairs(); match = held.after(match)) {
        add(row, match);
      }
    }
    flush();
  }

  private void add(int first, int second) throws IOException, InterruptedException {
    if (size == Batch.CAPACITY) {
      flush();
    }
    firstRows[size] = first;
    secondRows[size++] = second;
  }

  private void flush() throws IOException, InterruptedException {
    for (int column = 0; column < firstTargets.length; column++) {
      firstTargets[column].gather(firstSources[column], firstRows, size);
    }
    for (int column = 0; column < secondTargets.length; column++) {
      secondTargets[column].gather(held.columns[column], secondRows, size);
    }
    out.write(size);
    size = 0;
  }
}
