package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.input.NumberedKeys;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.input.SumBatch;
import io.mrspec.core.internal.batch.States;
import io.mrspec.core.internal.hash.KeyTable;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Sums;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Adds up two whole numbers for each key: the simplest states that a {@link GroupTable} keeps. */
final class SumTable implements States {
  /** Up to so many keys stay in cache by themselves. */
  static final int CACHED_KEYS = 1 << 14;

  private final boolean hasOneSum;
  private final GroupTable table;
  private final SumBatch waiting = new SumBatch(KeyTable.BATCH);
  private final Bytes waitingKeys = new Bytes();
  private @Nullable HotCounts hot;
  private SumBatch present = waiting;
  private int presentStart;
  private int waitingCount;

  SumTable(long budget, Class<?> valueClass, ObjectEmitter.Target<Object, Object> drain) {
    hasOneSum = !Sums.class.isAssignableFrom(valueClass);
    var drained = new ObjectEmitter<>(drain, valueClass);
    table =
        new GroupTable(
            this,
            budget,
            (key, sums, place) ->
                drained.add(key.array(), key.from(), key.to(), sums[place], sums[place + 1]));
  }

  /** Adds one record, which waits for a batch to fill. */
  void add(byte[] key, int from, int to, long first, long second)
      throws IOException, InterruptedException {
    int index = waitingCount++;
    waiting.from[index] = waitingKeys.length();
    waiting.to[index] = waitingKeys.append(key, from, to).length();
    waiting.first[index] = first;
    waiting.second[index] = second;
    if (waitingCount == KeyTable.BATCH) {
      addWaiting();
    }
  }

  /** Adds the records {@code [start, end)}. */
  void addAll(byte[] keys, SumBatch batch, int start, int end)
      throws IOException, InterruptedException {
    for (int next = start; next < end; next += KeyTable.BATCH) {
      int count = Math.min(KeyTable.BATCH, end - next);
      table.count(count);
      if (hot == null && hasOneSum && table.size() > CACHED_KEYS) {
        hot = new HotCounts(this::addBatch);
      }
      if (hot == null) {
        addBatch(keys, batch, next, next + count);
      } else {
        hot.addAll(keys, batch, next, next + count);
      }
    }
  }

  void addAll(NumberedKeys keys, SumBatch batch, int start, int end)
      throws IOException, InterruptedException {
    present = batch;
    for (presentStart = start; presentStart < end; presentStart += KeyTable.BATCH) {
      table.addAll(keys, batch.from, 1, presentStart, Math.min(KeyTable.BATCH, end - presentStart));
    }
  }

  boolean gaveUp() {
    return table.gaveUp();
  }

  void finish() throws IOException, InterruptedException {
    addWaiting();
    if (hot != null) {
      hot.flush();
    }
    table.drainAll();
  }

  @Override
  public int slotCount() {
    return 2;
  }

  /** Stops at a record that would make a sum wrap. */
  @Override
  public int addAll(long[] sums, int[] places, int start, int end) {
    long[] firsts = present.first;
    long[] seconds = present.second;
    int offset = presentStart;
    for (int record = start; record < end; record++) {
      int place = places[record];
      long first = sums[place] + firsts[offset + record];
      long second = sums[place + 1] + seconds[offset + record];
      long wraps =
          ((first ^ sums[place]) & (first ^ firsts[offset + record]))
              | ((second ^ sums[place + 1]) & (second ^ seconds[offset + record]));
      if (wraps < 0) {
        return record;
      }
      sums[place] = first;
      sums[place + 1] = second;
    }
    return end;
  }

  private void addWaiting() throws IOException, InterruptedException {
    addAll(waitingKeys.array(), waiting, 0, waitingCount);
    waitingCount = 0;
    waitingKeys.clear();
  }

  private void addBatch(byte[] keys, SumBatch batch, int start, int end)
      throws IOException, InterruptedException {
    present = batch;
    presentStart = start;
    table.addAll(keys, batch.from, batch.to, start, end - start);
  }
}
