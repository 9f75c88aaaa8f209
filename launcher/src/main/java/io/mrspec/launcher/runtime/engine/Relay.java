package io.mrspec.launcher.runtime.engine;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.hadoop.util.Daemon;
import org.jspecify.annotations.Nullable;

/**
 * Passes a mapper's records on in batches: on the mapper's thread, or on a second one, as Hadoop
 * sorts and combines. The batches are the same either way, and so is the result.
 */
final class Relay implements Closeable {
  interface Taker {
    void take(WaitingRecords records) throws IOException, InterruptedException;
  }

  /** Enough for the mapper to go on during a spill. */
  private static final int MOST_BATCHES = 192;

  private final Supplier<WaitingRecords> newBatch;
  private final Taker taker;
  private final SpillFailure failure;
  private final int mostBatches;
  private final Deque<Future<WaitingRecords>> passed = new ArrayDeque<>();
  private WaitingRecords filling;
  private @Nullable ExecutorService second;

  Relay(Supplier<WaitingRecords> newBatch, long budget, Taker taker, SpillFailure failure) {
    this.newBatch = newBatch;
    this.taker = taker;
    this.failure = failure;
    mostBatches = (int) Math.min(MOST_BATCHES, 1 + budget / 2 / WaitingRecords.FULL_BYTES);
    filling = newBatch.get();
  }

  void useSecondThread() {
    second = Executors.newSingleThreadExecutor(Daemon::new);
  }

  void add(Object key, Object value) throws IOException, InterruptedException {
    if (!filling.add(key, value)) {
      pass();
    }
  }

  /** Returns once the taker has had all records. */
  void flush() throws IOException, InterruptedException {
    while (!passed.isEmpty()) {
      oldest();
    }
    give(filling);
    filling = filling.isSwollen() ? newBatch.get() : filling.clear();
    failure.throwIfAny();
  }

  /** Gives a spill that is under way a moment to end, before its files are closed. */
  @Override
  public void close() {
    try {
      if (second != null) {
        second.shutdownNow();
        second.awaitTermination(1, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void pass() throws IOException, InterruptedException {
    WaitingRecords batch = filling;
    if (second == null || batch.isSwollen()) {
      flush();
      return;
    }
    boolean reuses =
        !passed.isEmpty() && (passed.size() >= mostBatches || passed.getFirst().isDone());
    filling = reuses ? oldest().clear() : newBatch.get();
    passed.add(second.submit(() -> give(batch), batch));
    failure.throwIfAny();
  }

  private void give(WaitingRecords batch) {
    try {
      failure.throwIfAny();
      taker.take(batch);
    } catch (Throwable thrown) {
      failure.keep(thrown);
    }
  }

  private WaitingRecords oldest() throws InterruptedException {
    try {
      WaitingRecords batch = passed.getFirst().get();
      passed.removeFirst();
      return batch;
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }
}
