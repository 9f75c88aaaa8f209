package io.mrspec.core.internal.hash;

import java.util.Arrays;

/**
 * Finds the entries of a {@link KeyTable} by their hashes, with open addressing.
 *
 * <pre>slot: [the low bits of the key's hash][the entry's number]     0 is free</pre>
 */
final class KeyIndex {
  private static final int FIRST_BITS = 12;

  /** Up to this size it is kept sparse, so that few keys are displaced. */
  private static final int SPARSE_BITS = 18;

  /** There are 2 to the power of {@link #bits}. One more, always free, follows them. */
  int[] slots = new int[(1 << FIRST_BITS) + 1];

  int bits = FIRST_BITS;

  @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
  private int touched;

  /** While it is, the table stays in a core's cache. */
  boolean isSparse() {
    return bits <= SPARSE_BITS;
  }

  /** The bits of a slot that hold the entry's number. They also wrap a slot's own number. */
  int mask() {
    return (1 << bits) - 1;
  }

  int firstSlot(int hash) {
    return hash >>> -bits;
  }

  boolean mayHold(int slot, int hash) {
    return (slots[slot] ^ hash << bits) >>> bits == 0;
  }

  void set(int freeSlot, int hash, int entry) {
    slots[freeSlot] = hash << bits | entry;
  }

  /** Takes some entries whose numbers follow each other. */
  void enterAll(long[] hashes, int count, int firstEntry) {
    touch(hashes, count);
    for (int next = 0; next < count; next++) {
      int slot = firstSlot((int) hashes[next]);
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask();
      }
      set(slot, (int) hashes[next], firstEntry + next);
    }
  }

  /** If so many keys are too many, it becomes larger and empty. */
  boolean growsFor(int size) {
    boolean isFull = size > mostKeys();
    if (isFull) {
      empty(bits + (bits < SPARSE_BITS ? 2 : 1));
    }
    return isFull;
  }

  /** It shrinks if it was far too large for so many keys. */
  void clear(int size) {
    empty(bits > FIRST_BITS && size < mostKeys() / 16 ? bits - 1 : bits);
  }

  /** Gives the entry in each key's first slot, times a stride and plus an offset. */
  void takeFirstSlots(long[] hashes, int count, int stride, int offset, int[] places) {
    int[] all = slots;
    int mask = mask();
    for (int next = 0; next < count; next++) {
      places[next] = (all[firstSlot((int) hashes[next])] & mask) * stride + offset;
    }
  }

  /**
   * Finds the first entry whose hash agrees, or else 0. The first steps have no branch, so that
   * their cache misses overlap. {@code displaced} is room to work in.
   */
  void guessAll(long[] hashes, int count, int[] entries, int[] displaced) {
    touch(hashes, count);
    int displacedCount = guessFromTwo(hashes, count, entries, displaced);
    for (int next = 0; next < displacedCount; next++) {
      int hash = (int) hashes[displaced[next]];
      int slot = firstSlot(hash);
      while (slots[slot] != 0 && !mayHold(slot, hash)) {
        slot = (slot + 1) & mask();
      }
      entries[displaced[next]] = slots[slot] & mask();
    }
  }

  private void touch(long[] hashes, int count) {
    int seen = 0;
    for (int next = 0; next < count; next++) {
      seen += slots[firstSlot((int) hashes[next])];
    }
    touched = seen;
  }

  /** Lists the keys that are in neither of their first two slots, and returns their number. */
  private int guessFromTwo(long[] hashes, int count, int[] entries, int[] displaced) {
    int[] all = slots;
    int width = bits;
    int displacedCount = 0;
    for (int next = 0; next < count; next++) {
      int hash = (int) hashes[next];
      int slot = hash >>> -width;
      // Where the hash agrees, only the entry's number is left. Unsigned, that is the lesser.
      int tag = hash << width ^ Integer.MIN_VALUE;
      int entry = Math.min(all[slot] ^ tag, all[slot + 1] ^ tag) ^ Integer.MIN_VALUE;
      entries[next] = entry;
      displaced[displacedCount] = next;
      displacedCount += -(entry >>> width) >>> 31;
    }
    return displacedCount;
  }

  private int mostKeys() {
    return 1 << (bits - (isSparse() ? 3 : 1));
  }

  private void empty(int newBits) {
    if (slots.length > 1 << newBits) {
      Arrays.fill(slots, 0, 1 << bits, 0);
    } else {
      slots = new int[(1 << newBits) + 1];
    }
    bits = newBits;
  }
}
