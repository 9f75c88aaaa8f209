package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.input.SumBatch;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.internal.hash.KeyTable;
import io.mrspec.core.internal.hash.KeyWords;
import java.io.IOException;
import java.util.Arrays;

/**
 * Counts the commonest short keys in a table that stays in cache, and passes the other records on.
 * In natural text that is a quarter of them, whose cache misses then overlap far better.
 *
 * <pre>slot: [bytes 0-7][bytes 8-11: 32 bits | length + 1: 4 bits | count: 28 bits]</pre>
 */
final class HotCounts {
  /** Takes the records {@code [start, end)} of a batch. */
  interface Next {
    void addAll(byte[] keys, SumBatch batch, int start, int end)
        throws IOException, InterruptedException;
  }

  private static final int SLOT_BITS = 15;
  private static final int MAX_KEY_BYTES = 12;
  private static final int COUNT_BITS = 28;
  private static final long COUNT = (1L << COUNT_BITS) - 1;
  private static final int BATCH = KeyTable.BATCH;

  /** The second word of a record that is never counted here. No slot has it. */
  private static final long UNFIT = ~COUNT;

  /**
   * The counts are handed on after so many records: none can overflow, and other keys get a turn.
   */
  private static final int PERIOD = 1 << 25;

  /** In this first part of a period, a key that misses takes its slot unless that has had a hit. */
  private static final int LEARNING = 1 << 19;

  private final Next next;
  private final long[] slots = new long[2 << SLOT_BITS];
  private final long[] heads = new long[BATCH];
  private final long[] tails = new long[BATCH];
  private final long[] homes = new long[BATCH];
  private final int[] missed = new int[BATCH];
  private final SumBatch rest = new SumBatch(BATCH);
  private int seen;
  private int hits;
  private boolean pays = true;

  HotCounts(Next next) {
    this.next = next;
  }

  /** Takes up to {@link KeyTable#BATCH} records, whose second numbers are of no account. */
  void addAll(byte[] keys, SumBatch batch, int start, int end)
      throws IOException, InterruptedException {
    int count = end - start;
    if (pays) {
      load(keys, batch, start, count);
      findHomes(heads, tails, homes, count);
      int missCount = count(count);
      if (seen < LEARNING) {
        learn(missCount);
        hits += count - missCount;
        pays = seen + count < LEARNING || hits > LEARNING / 3;
      }
      gather(batch, start, missCount);
      next.addAll(keys, rest, 0, missCount);
    } else {
      next.addAll(keys, batch, start, end);
    }
    seen += count;
    if (seen > PERIOD) {
      flush();
    }
  }

  /** Hands on the counts, and starts a new period. */
  void flush() throws IOException, InterruptedException {
    byte[] keys = new byte[2 * Long.BYTES * BATCH];
    for (int slot = 0; slot < slots.length; ) {
      int count = 0;
      for (; slot < slots.length && count < BATCH; slot += 2) {
        if ((slots[slot + 1] & COUNT) != 0) {
          putRecord(slot, keys, count++);
        }
      }
      next.addAll(keys, rest, 0, count);
    }
    Arrays.fill(slots, 0);
    seen = 0;
    hits = 0;
    pays = true;
  }

  private void putRecord(int slot, byte[] keys, int index) {
    int at = 2 * Long.BYTES * index;
    EightBytes.put(keys, at, slots[slot]);
    EightBytes.put(keys, at + Long.BYTES, slots[slot + 1] >>> Integer.SIZE);
    rest.from[index] = at;
    rest.to[index] = at + ((int) slots[slot + 1] >>> COUNT_BITS) - 1;
    rest.first[index] = slots[slot + 1] & COUNT;
  }

  private void load(byte[] keys, SumBatch batch, int start, int count) {
    int[] from = batch.from;
    int[] to = batch.to;
    long[] first = batch.first;
    for (int index = 0; index < count; index++) {
      int at = from[start + index];
      int length = to[start + index] - at;
      if (length > MAX_KEY_BYTES
          || first[start + index] != 1
          || at > keys.length - 2 * Long.BYTES) {
        tails[index] = UNFIT;
      } else {
        heads[index] = KeyWords.headOf(keys, at, length);
        tails[index] =
            KeyWords.restOf(keys, at, length) << Integer.SIZE | (length + 1L) << COUNT_BITS;
      }
    }
  }

  /**
   * Unseeded, so that every run hands on the same records. Keys that collide here only miss, and
   * nothing is searched.
   */
  private static void findHomes(long[] heads, long[] tails, long[] homes, int count) {
    for (int index = 0; index < count; index++) {
      long mixed = heads[index] * 0x9E3779B97F4A7C15L + tails[index];
      homes[index] =
          ((mixed ^ (mixed >>> 29)) * 0xD6E8FEB86659FD93L) >>> (Long.SIZE - SLOT_BITS) << 1;
    }
  }

  /** Lists the records that miss, with no branch on whether one does, and returns their number. */
  private int count(int count) {
    long[] table = slots;
    int mask = table.length - 1;
    int missCount = 0;
    for (int index = 0; index < count; index++) {
      int slot = (int) homes[index];
      long stored = table[(slot + 1) & mask];
      long differs = (table[slot & mask] ^ heads[index]) | (stored ^ tails[index]) >>> COUNT_BITS;
      long misses = (differs | -differs) >>> 63;
      table[(slot + 1) & mask] = stored + 1 - misses;
      missed[missCount] = index;
      missCount += (int) misses;
    }
    return missCount;
  }

  private void learn(int missCount) {
    for (int miss = 0; miss < missCount; miss++) {
      int index = missed[miss];
      int slot = (int) homes[index];
      if (tails[index] != UNFIT && (slots[slot + 1] & COUNT) == 0) {
        slots[slot] = heads[index];
        slots[slot + 1] = tails[index];
      }
    }
  }

  private void gather(SumBatch batch, int start, int missCount) {
    for (int miss = 0; miss < missCount; miss++) {
      int index = start + missed[miss];
      rest.from[miss] = batch.from[index];
      rest.to[miss] = batch.to[index];
      rest.first[miss] = batch.first[index];
    }
  }
}
