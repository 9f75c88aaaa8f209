package io.mrspec.launcher.engine;

import io.mrspec.core.input.NumberedKeys;
import io.mrspec.core.input.SumBatch;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.KeyTable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Adds up two numbers for each key, and hands the sums on when its memory is spent. */
final class SumTable {
  /** Takes the sums that leave the table. */
  interface Drain {
    void take(byte[] key, int from, int to, long first, long second)
        throws IOException, InterruptedException;
  }

  /**
   * Sums stay nearer to zero than this. One that wraps never lands there, so one test finds both.
   */
  private static final long SUM_LIMIT = 1L << 62;

  /** A table that fills up with fewer additions for each key than this is not worth its time. */
  private static final double LEAST_GAIN = 1.25;

  private static final int HOPELESS_SIZE = 400_000;
  private static final double HOPELESS_GAIN = 1.03;

  /** Up to so many keys stay in cache by themselves. */
  static final int CACHED_KEYS = 1 << 14;

  private final Drain drain;
  private final boolean hasOneSum;
  private final KeyTable table;
  private final SumBatch waiting = new SumBatch(KeyTable.BATCH);
  private final Bytes waitingKeys = new Bytes();
  private final Bytes drainedKey = new Bytes();
  private @Nullable NumberedSums numbered;
  private @Nullable HotCounts hot;
  private int waitingCount;
  private long addedAtLastDrain;
  private long added;
  private boolean gaveUp;

  /** If {@code hasOneSum}, the second numbers are of no account, and those drained mean nothing. */
  SumTable(long budget, boolean hasOneSum, Drain drain) {
    this.hasOneSum = hasOneSum;
    this.drain = drain;
    table = new KeyTable(budget);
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
      added += count;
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

  /** The same for numbered keys, whose sums are kept apart from the table. */
  void addAll(NumberedKeys keys, SumBatch batch, int start, int end)
      throws IOException, InterruptedException {
    if (numbered == null || !numbered.isFor(keys)) {
      drainNumbered();
      numbered = new NumberedSums(keys, drain);
    }
    numbered.addAll(batch, start, end);
    added += end - start;
  }

  /** Whether keys hardly repeat, so that records should pass the table by. */
  boolean gaveUp() {
    return gaveUp;
  }

  long added() {
    return added;
  }

  void finish() throws IOException, InterruptedException {
    addWaiting();
    if (hot != null) {
      hot.flush();
    }
    drainAll();
    drainNumbered();
  }

  private void drainNumbered() throws IOException, InterruptedException {
    if (numbered != null) {
      numbered.drainAll();
    }
  }

  private void addWaiting() throws IOException, InterruptedException {
    addAll(waitingKeys.array(), waiting, 0, waitingCount);
    waitingCount = 0;
    waitingKeys.clear();
  }

  private void addBatch(byte[] keys, SumBatch batch, int start, int end)
      throws IOException, InterruptedException {
    int count = end - start;
    int[] places = table.locate(keys, batch.from, batch.to, start, count);
    long[] sums = table.numbers();
    for (int index = 0;
        (index = addWhileSafe(sums, places, batch, start, index, count)) < count;
        index++) {
      handOn(places[index], keys, batch, start + index);
    }
    makeRoom();
  }

  /** Returns the index of the first record that has no place, or would make a sum too large. */
  private static int addWhileSafe(
      long[] sums, int[] places, SumBatch batch, int start, int first, int count) {
    long[] firsts = batch.first;
    long[] seconds = batch.second;
    for (int index = first; index < count; index++) {
      int place = places[index];
      if (place == KeyTable.NOWHERE
          || !tryToAdd(sums, place, firsts[start + index], seconds[start + index])) {
        return index;
      }
    }
    return count;
  }

  /** Adds to the two sums at a place, unless one would grow too large. */
  static boolean tryToAdd(long[] sums, int place, long first, long second) {
    long firstSum = sums[place] + first;
    long secondSum = sums[place + 1] + second;
    if (!areSafe(firstSum, secondSum)) {
      return false;
    }
    sums[place] = firstSum;
    sums[place + 1] = secondSum;
    return true;
  }

  private static boolean areSafe(long first, long second) {
    return ((first + SUM_LIMIT) | (second + SUM_LIMIT)) >= 0;
  }

  /** Hands on the key's sums and starts again from this record, or else hands on the record. */
  private void handOn(int place, byte[] keys, SumBatch batch, int record)
      throws IOException, InterruptedException {
    long first = batch.first[record];
    long second = batch.second[record];
    if (place == KeyTable.NOWHERE || !areSafe(first, second)) {
      drain.take(keys, batch.from[record], batch.to[record], first, second);
      return;
    }
    drainPlace(place);
    table.numbers()[place] = first;
    table.numbers()[place + 1] = second;
  }

  private void makeRoom() throws IOException, InterruptedException {
    int size = table.size();
    // So few repeats among so many keys mean that no table that fits would hold enough of them.
    boolean isHopeless = size > HOPELESS_SIZE && added - addedAtLastDrain < HOPELESS_GAIN * size;
    if (isHopeless || !table.makeRoom()) {
      gaveUp = added - addedAtLastDrain < LEAST_GAIN * size;
      drainAll();
      table.clear();
    }
  }

  private void drainAll() throws IOException, InterruptedException {
    for (int start = 0; start < table.size(); start += KeyTable.BATCH) {
      int count = Math.min(KeyTable.BATCH, table.size() - start);
      int[] places = table.placesOf(start, count);
      for (int index = 0; index < count; index++) {
        drainPlace(places[index]);
      }
    }
    addedAtLastDrain = added;
  }

  private void drainPlace(int place) throws IOException, InterruptedException {
    Bytes key = table.keyAt(place, drainedKey);
    long[] sums = table.numbers();
    drain.take(key.array(), key.from(), key.to(), sums[place], sums[place + 1]);
  }
}
