package io.mrspec.launcher.engine;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.EightBytes;
import java.io.IOException;
import java.util.Arrays;

/**
 * Adds up two numbers for each key, in an open-addressing table. Once it outgrows the cache,
 * additions wait in a batch, whose slots are all touched before any is used, so that their misses
 * overlap.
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
  private static final int BATCH = 512;
  private static final int FIRST_SLOTS = 1 << 12;

  /** Up to this size the table is kept sparse, and in cache, so it is probed at once. */
  private static final int SMALL_SLOTS = 1 << 16;

  /** For each length of a short key, the masks of its two words. */
  private static final long[] MASKS = new long[2 * (MAX_SHORT_KEY + 1)];

  static {
    Arrays.setAll(MASKS, index -> EightBytes.firstBytes(index / 2 - index % 2 * Long.BYTES));
  }

  /** A table that fills up with fewer additions for each key than this is not worth its time. */
  private static final double LEAST_GAIN = 1.25;

  private static final int HOPELESS_SIZE = 400_000;
  private static final double HOPELESS_GAIN = 1.03;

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
  private long addedAtLastDrain;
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
    int length = to - from;
    added++;
    if (length > MAX_SHORT_KEY || from > key.length - 2 * Long.BYTES) {
      addRare(key, from, to, first, second);
      return;
    }
    long head = EightBytes.word(key, from) & MASKS[2 * (length & MAX_SHORT_KEY)];
    long tail =
        (EightBytes.word(key, from + Long.BYTES) & MASKS[2 * (length & MAX_SHORT_KEY) + 1])
            | (length + 1L) << 56;
    long[] table = slots;
    int home = slotOf(head, tail);
    if (table.length > SMALL_SLOTS * WORDS || !tryToAdd(table, home, head, tail, first, second)) {
      enqueue(home, head, tail, first, second);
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

  private void addRare(byte[] key, int from, int to, long first, long second)
      throws IOException, InterruptedException {
    int length = to - from;
    long head;
    long tail;
    if (length <= MAX_SHORT_KEY) {
      head = EightBytes.word(key, from, to);
      tail = EightBytes.word(key, Math.min(from + Long.BYTES, to), to) | (length + 1L) << 56;
    } else {
      head = Hashes.of(key, from, to);
      tail = Long.MIN_VALUE | (long) length << 32 | batchKeys.length();
      batchKeys.append(key, from, to);
    }
    enqueue(home(head, tail), head, tail, first, second);
  }

  private void enqueue(int home, long head, long tail, long first, long second)
      throws IOException, InterruptedException {
    long[] waiting = batch;
    int index = batched & (BATCH - 1);
    homes[index] = home;
    waiting[index * WORDS] = head;
    waiting[index * WORDS + 1] = tail;
    waiting[index * WORDS + 2] = first;
    waiting[index * WORDS + 3] = second;
    if (++batched == BATCH) {
      applyBatch();
      makeRoom();
    }
  }

  private void applyBatch() throws IOException, InterruptedException {
    touchHomes();
    long[] table = slots;
    long[] waiting = batch;
    for (int index = 0, count = batched; index < count; index++) {
      long head = waiting[index * WORDS];
      long tail = waiting[index * WORDS + 1];
      long first = waiting[index * WORDS + 2];
      long second = waiting[index * WORDS + 3];
      if (tail < 0 || !tryToAdd(table, homes[index], head, tail, first, second)) {
        addTo(find(homes[index], head, tail), first, second);
      }
    }
    batched = 0;
    batchKeys.clear();
  }

  private void touchHomes() {
    long[] table = slots;
    int[] starts = homes;
    long seen = 0;
    for (int index = 0, count = batched; index < count; index++) {
      // The slot after it too, where most displaced keys are.
      seen +=
          table[starts[index] & (table.length - 1)]
              + table[(starts[index] + 2 * WORDS - 1) & (table.length - 1)];
    }
    if (batchKeys.length() > 0) {
      byte[] stored = longKeys.array();
      for (int index = 0, count = batched; index < count; index++) {
        long tail = table[starts[index] + 1];
        // For a slot with no long key this reads byte 0, which needs no branch.
        long place = tail & (tail >> 63);
        seen += stored[(int) place] + stored[Math.max(0, endOf(place) - 1)];
      }
    }
    touched = seen;
  }

  /** Does nothing if the slot is not the key's, or a sum would wrap. */
  private static boolean tryToAdd(
      long[] table, int slot, long head, long tail, long first, long second) {
    long firstSum = table[slot + 2] + first;
    long secondSum = table[slot + 3] + second;
    long wraps =
        ((table[slot + 2] ^ firstSum) & (first ^ firstSum))
            | ((table[slot + 3] ^ secondSum) & (second ^ secondSum));
    if (((table[slot] ^ head) | (table[slot + 1] ^ tail) | (wraps >>> 63)) != 0) {
      return false;
    }
    table[slot + 2] = firstSum;
    table[slot + 3] = secondSum;
    return true;
  }

  private void addTo(int slot, long first, long second) throws IOException, InterruptedException {
    if (!tryToAdd(slots, slot, slots[slot], slots[slot + 1], first, second)) {
      // The sum would wrap: hand on what there is, and start again.
      drainSlot(slot);
      slots[slot + 2] = first;
      slots[slot + 3] = second;
    }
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
    return slotOf(head, tail < 0 ? 0 : tail);
  }

  private int slotOf(long head, long tail) {
    return (int) (Hashes.of(head, tail) >>> shift) * WORDS;
  }

  private void makeRoom() throws IOException, InterruptedException {
    int slotCount = slots.length / WORDS;
    int room =
        slotCount == maxSlots ? slotCount / 8 * 5 : slotCount / (slotCount <= SMALL_SLOTS ? 8 : 2);
    // So few repeats among so many keys mean that no table that fits would hold enough of them.
    boolean isHopeless = size > HOPELESS_SIZE && added - addedAtLastDrain < HOPELESS_GAIN * size;
    if (size > room && slotCount < maxSlots && !isHopeless) {
      rehash(Math.min(maxSlots, (slotCount < 16 * SMALL_SLOTS ? 4 : 2) * slotCount));
    } else if (size > room || longKeys.length() > maxLongKeyBytes) {
      gaveUp = added - addedAtLastDrain < LEAST_GAIN * size;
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
    addedAtLastDrain = added;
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
