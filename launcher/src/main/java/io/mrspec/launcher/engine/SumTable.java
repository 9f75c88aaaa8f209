package io.mrspec.launcher.engine;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.EightBytes;
import java.io.IOException;
import java.util.Arrays;

/**
 * Adds up two numbers for each key, in an open-addressing table. Additions wait in a batch, whose
 * slots are all touched before any is used, so that their cache misses overlap.
 *
 * <pre>
 * slot, short key: [bytes 0-7][length + 1: top byte | bytes 8-14][first sum][second sum]
 * slot, long key:  [hash     ][sign bit | length: 31 bits | start in longKeys: 32 bits][first][second]
 * </pre>
 *
 * A slot whose second word is 0 is free.
 */
final class SumTable {
  /** Takes the sums that leave the table. */
  interface Drain {
    void take(byte[] key, int from, int to, long first, long second)
        throws IOException, InterruptedException;
  }

  /** A longer key would be copied twice for little gain. */
  static final int MAX_KEY_BYTES = 1 << 12;

  private static final int WORDS = 4;
  private static final int SLOT_BYTES = WORDS * Long.BYTES;
  private static final int MAX_SHORT_KEY = 15;
  private static final int BATCH = 128;
  private static final int FIRST_SLOTS = 1 << 12;

  /** A table that fills up with fewer additions for each key than this is not worth its time. */
  private static final double LEAST_GAIN = 1.25;

  private final Drain drain;
  private final int maxSlots;
  private final long maxLongKeyBytes;
  private final long[] batch = new long[BATCH * WORDS];
  private final int[] homes = new int[BATCH];
  private final Bytes batchKeys = new Bytes();
  private final Bytes longKeys = new Bytes();
  private final byte[] shortKey = new byte[3 * Long.BYTES];
  private long[] slots;
  private int shift;
  private int batched;
  private int size;
  private long addedSinceDrain;
  private long added;
  private boolean gaveUp;

  @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
  private long touched;

  SumTable(long budget, Drain drain) {
    this.drain = drain;
    maxSlots = Math.max(4 * BATCH, Integer.highestOneBit((int) (budget * 2 / 3 / SLOT_BYTES)));
    maxLongKeyBytes = budget / 4;
    allocate(Math.min(FIRST_SLOTS, maxSlots));
  }

  void add(byte[] key, int from, int to, long first, long second)
      throws IOException, InterruptedException {
    int at = batched * WORDS;
    int length = to - from;
    if (length <= MAX_SHORT_KEY && from <= key.length - 2 * Long.BYTES) {
      batch[at] = EightBytes.word(key, from) & EightBytes.firstBytes(length);
      batch[at + 1] =
          (EightBytes.word(key, from + Long.BYTES) & EightBytes.firstBytes(length - Long.BYTES))
              | (length + 1L) << 56;
    } else {
      batchRareKey(key, from, to, at);
    }
    batch[at + 2] = first;
    batch[at + 3] = second;
    if (++batched == BATCH) {
      applyBatch();
    }
  }

  /** Whether keys hardly repeat, so that records should pass the table by. It is then empty. */
  boolean gaveUp() {
    return gaveUp;
  }

  long added() {
    return added;
  }

  void finish() throws IOException, InterruptedException {
    applyBatch();
    drainAll();
  }

  private void batchRareKey(byte[] key, int from, int to, int at)
      throws IOException, InterruptedException {
    int length = to - from;
    if (length <= MAX_SHORT_KEY) {
      batch[at] = EightBytes.word(key, from, to);
      batch[at + 1] =
          EightBytes.word(key, Math.min(from + Long.BYTES, to), to) | (length + 1L) << 56;
      return;
    }
    batch[at] = Hashes.of(key, from, to);
    batch[at + 1] = Long.MIN_VALUE | (long) length << 32 | batchKeys.length();
    batchKeys.append(key, from, to);
  }

  private void applyBatch() throws IOException, InterruptedException {
    long[] table = slots;
    long seen = 0;
    for (int index = 0; index < batched; index++) {
      homes[index] = home(batch[index * WORDS], batch[index * WORDS + 1]);
    }
    for (int index = 0; index < batched; index++) {
      // Both ends, since a slot may lie across two cache lines.
      seen += table[homes[index]] + table[homes[index] + WORDS - 1];
    }
    touched = seen;
    for (int index = 0; index < batched; index++) {
      int at = index * WORDS;
      int slot = homes[index];
      long tail = batch[at + 1];
      if (((table[slot] ^ batch[at]) | (table[slot + 1] ^ tail) | (tail >>> 63)) != 0) {
        slot = find(slot, batch[at], tail);
      }
      addTo(table, slot, batch[at + 2], batch[at + 3]);
    }
    added += batched;
    addedSinceDrain += batched;
    batched = 0;
    batchKeys.clear();
    makeRoom();
  }

  private void addTo(long[] table, int slot, long first, long second)
      throws IOException, InterruptedException {
    long firstSum = table[slot + 2] + first;
    long secondSum = table[slot + 3] + second;
    if ((((table[slot + 2] ^ firstSum) & (first ^ firstSum))
            | ((table[slot + 3] ^ secondSum) & (second ^ secondSum)))
        < 0) {
      // The sum would wrap: hand on what there is, and start again.
      drainSlot(slot);
      firstSum = first;
      secondSum = second;
    }
    table[slot + 2] = firstSum;
    table[slot + 3] = secondSum;
  }

  /** The key's slot, which it takes if it is new. */
  private int find(int home, long head, long tail) {
    for (int slot = home; ; slot = (slot + WORDS) & (slots.length - 1)) {
      long stored = slots[slot + 1];
      if (stored == 0) {
        slots[slot] = head;
        slots[slot + 1] = tail < 0 ? keep(tail) : tail;
        size++;
        return slot;
      }
      if (slots[slot] == head && (tail < 0 ? isSameLongKey(stored, tail) : stored == tail)) {
        return slot;
      }
    }
  }

  private boolean isSameLongKey(long stored, long tail) {
    return stored < 0
        && Arrays.equals(
            longKeys.array(),
            (int) stored,
            endOf(stored),
            batchKeys.array(),
            (int) tail,
            endOf(tail));
  }

  private long keep(long tail) {
    long kept = (tail & -1L << 32) | longKeys.length();
    longKeys.append(batchKeys.array(), (int) tail, endOf(tail));
    return kept;
  }

  private static int endOf(long tail) {
    return (int) tail + ((int) (tail >>> 32) & Integer.MAX_VALUE);
  }

  private int home(long head, long tail) {
    // Where a long key is stored is no part of the key.
    return (int) (Hashes.of(head, tail & ~(tail >> 63)) >>> shift) * WORDS;
  }

  private void makeRoom() throws IOException, InterruptedException {
    int slotCount = slots.length / WORDS;
    // While the table is small, keep it sparse: a second probe costs a misprediction.
    int room = slotCount <= 1 << 17 && slotCount < maxSlots ? slotCount / 8 : slotCount / 2;
    if (size > room && slotCount < maxSlots) {
      rehash(Math.min(maxSlots, 4 * slotCount));
    } else if (size > room || longKeys.length() > maxLongKeyBytes) {
      gaveUp = addedSinceDrain < LEAST_GAIN * size;
      drainAll();
      Arrays.fill(slots, 0);
    }
  }

  private void rehash(int slotCount) {
    long[] old = slots;
    allocate(slotCount);
    for (int from = 0; from < old.length; from += WORDS) {
      if (old[from + 1] != 0) {
        int slot = home(old[from], old[from + 1]);
        while (slots[slot + 1] != 0) {
          slot = (slot + WORDS) & (slots.length - 1);
        }
        System.arraycopy(old, from, slots, slot, WORDS);
      }
    }
  }

  private void allocate(int slotCount) {
    slots = new long[slotCount * WORDS];
    shift = Long.SIZE - Integer.numberOfTrailingZeros(slotCount);
  }

  private void drainAll() throws IOException, InterruptedException {
    for (int slot = 0; size > 0; slot += WORDS) {
      if (slots[slot + 1] != 0) {
        drainSlot(slot);
        size--;
      }
    }
    longKeys.clear();
    addedSinceDrain = 0;
  }

  private void drainSlot(int slot) throws IOException, InterruptedException {
    long tail = slots[slot + 1];
    if (tail < 0) {
      drain.take(longKeys.array(), (int) tail, endOf(tail), slots[slot + 2], slots[slot + 3]);
    } else {
      EightBytes.put(shortKey, 0, slots[slot]);
      EightBytes.put(shortKey, Long.BYTES, tail);
      drain.take(shortKey, 0, (int) (tail >>> 56) - 1, slots[slot + 2], slots[slot + 3]);
    }
  }
}
