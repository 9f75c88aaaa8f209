package io.mrspec.core.parts;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.expression.Step;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/** Works a {@link Computation} on the rows that a reader gives, and passes on those that remain. */
final class ComputedRows implements RowReader.Sink {
  /** Takes some rows of the batch, whose indexes rise. It may change the batch. */
  interface Taker {
    void take(int[] rows, int count) throws IOException, InterruptedException;
  }

  private final Batch batch;
  private final Step step;
  private final Taker taker;
  private final Map<Integer, String> failures = new TreeMap<>();
  private final int[] stretch = new int[Batch.CAPACITY];
  private final int[] kept = new int[Batch.CAPACITY];
  private int keptCount;

  ComputedRows(Computation computation, Batch batch, Taker taker) {
    this.batch = batch;
    this.taker = taker;
    step = computation.bind(batch, failures::put);
  }

  @Override
  public Batch batch() {
    return batch;
  }

  @Override
  public void take(int start, int end, RowReader.Origin origin) throws IOException {
    Batch.number(start, end, stretch);
    int count = step.apply(stretch, end - start);
    System.arraycopy(stretch, 0, kept, keptCount, count);
    keptCount += count;
    while (!failures.isEmpty()) {
      int row = failures.keySet().iterator().next();
      origin.reject(row, new BadRowException(requireNonNull(failures.remove(row))));
    }
  }

  @Override
  public void endBatch() throws IOException, InterruptedException {
    int count = keptCount;
    keptCount = 0;
    if (count > 0) {
      taker.take(kept, count);
    }
  }
}
