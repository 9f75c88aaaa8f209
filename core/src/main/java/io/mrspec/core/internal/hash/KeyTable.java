package io.mrspec.core.internal.hash;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import java.util.Arrays;

/**
 * Keeps a few numbers for each key, in an open-addressing table of bounded size. Keys are looked up
 * in batches, whose slots are all touched before any is used, so that their cache misses overlap.
 *
 * <pre>
 * slot, short key: [bytes 0-7][length + 1: top byte | bytes 8-14][number]...
 * slot, long key:  [hash     ][a reference into LongKeys             ][number]...
 * </pre>
 *
 * A slot whose second word is 0 is free. A key's <em>place</em> is the index of its first number.
 */
public final class KeyTable {
  /** The most keys that are located at once. */
  public static final int BATCH = 256;

  /** The place of a key that the table does not hold. */
  public static final int NOWHERE = -1;

  /** A longer key is never held: it would be copied for little gain. */
  public static final int MAX_KEY_BYTES = 1 << 12;

  private static final int NUMBERS = 2;
  private static final int MAX_SHORT_KEY = 15;

  private static final int FIRST_SLOTS = 1 << 12;

  /**
   * Up to this size the table stays in cache, and is kept sparse so that few keys are displaced.
   */
  private static final int SMALL_SLOTS = 1 << 16;

  /** For each length of a short key, the masks of its two words. */
  private static final long[] MASKS = new long[2 * (MAX_SHORT_KEY + 1)];

  static {
    for (int index = 0; index < MASKS.length; index++) {
      MASKS[index] = EightBytes.firstBytes(index / 2 - index % 2 * Long.BYTES);
    }
  }

  /** A power of two, so that a mask both wraps an index round and spares its bounds check. */
  private final int words;

  private final int maxSlots;
  private final long maxLongKeyBytes;
  private final long[] heads = new long[BATCH];
  private final long[] tails = new long[BATCH];
  private final int[] places = new int[BATCH];
  private final LongKeys longKeys = new LongKeys();
  private long[] slots;

  /** The keys' slots in the order of their arrival, which does not depend on the hash's seed. */
  private int[] arrivals = {};

  private int shift;
  private int size;
  private boolean hasUnheld;
  private boolean isFrozen;

  @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
  private long touched;

  /** A table of so many numbers for each key, which takes about so many bytes at most. */
  public KeyTable(int numberCount, long budget) {
    words = 2 * Integer.highestOneBit(NUMBERS + Math.max(1, numberCount) - 1);
    maxSlots =
        Math.max(
            4 * BATCH, Integer.highestOneBit((int) (budget * 2 / 3 / ((long) words * Long.BYTES))));
    maxLongKeyBytes = budget / 4;
    allocate(Math.min(FIRST_SLOTS, maxSlots));
  }

  /**
   * Finds the keys {@code [from[i], to[i])}, for a {@link #BATCH} at most of {@code i} from {@code
   * start}. A new key's numbers are 0. Call {@link #makeRoom} before the next batch.
   *
   * @return their places, from index 0, in an array that the next call reuses
   */
  public int[] locate(byte[] keys, int[] from, int[] to, int start, int count) {
    hasUnheld = false;
    boolean hasLongKeys = findHomes(keys, from, to, start, count);
    if (slots.length > SMALL_SLOTS * words) {
      touchHomes(count);
      if (hasLongKeys) {
        touchLongKeys(count);
      }
    }
    if (hasLongKeys) {
      searchAll(keys, count);
    } else {
      findPlaces(keys, count);
    }
    return places;
  }

  /** Of the keys just located, the first from {@code start} on that is nowhere; else the count. */
  public int nextUnheld(int start, int count) {
    int index = hasUnheld ? start : count;
    while (index < count && places[index] != NOWHERE) {
      index++;
    }
    return index;
  }

  /** The array that places are indexes of. {@link #makeRoom} may replace it. */
  public long[] numbers() {
    return slots;
  }

  public int size() {
    return size;
  }

  /** Grows if it needs to and may. False if it is full, and must be cleared. */
  public boolean makeRoom() {
    int slotCount = slots.length / words;
    if (slotCount == maxSlots) {
      return size <= slotCount / 8 * 5 && longKeys.bytes() <= maxLongKeyBytes;
    }
    if (size > slotCount / (slotCount <= SMALL_SLOTS ? 8 : 2)) {
      rehash(Math.min(maxSlots, (slotCount < 16 * SMALL_SLOTS ? 4 : 2) * slotCount));
    }
    return longKeys.bytes() <= maxLongKeyBytes;
  }

  /** From now on a new key is {@link #NOWHERE}. */
  public void freeze() {
    isFrozen = true;
  }

  public void clear() {
    Arrays.fill(slots, 0);
    longKeys.clear();
    size = 0;
  }

  /** The places of a {@link #BATCH} at most of the keys, by arrival, as {@link #locate} gives. */
  public int[] placesOf(int start, int count) {
    System.arraycopy(arrivals, start, places, 0, count);
    touchHomes(count);
    for (int index = 0; index < count; index++) {
      places[index] += NUMBERS;
    }
    return places;
  }

  /** Makes {@code into} the key at a place. */
  public Bytes keyAt(int place, Bytes into) {
    long tail = slots[place - 1];
    if (tail < 0) {
      return longKeys.view(tail, into);
    }
    byte[] key = into.clear().reserve(2 * Long.BYTES);
    EightBytes.put(key, 0, slots[place - NUMBERS]);
    EightBytes.put(key, Long.BYTES, tail);
    into.setLength((int) (tail >>> 56) - 1);
    return into;
  }

  /**
   * The first word of a key of up to 15 bytes, padded with zeros. Two words must be readable at it.
   */
  public static long headOf(byte[] keys, int at, int length) {
    return EightBytes.word(keys, at) & MASKS[2 * (length & MAX_SHORT_KEY)];
  }

  /** Its second word. */
  public static long restOf(byte[] keys, int at, int length) {
    return EightBytes.word(keys, at + Long.BYTES) & MASKS[2 * (length & MAX_SHORT_KEY) + 1];
  }

  /**
   * Leaves in {@link #places} the slot where each search starts, and says whether any key is long.
   */
  private boolean findHomes(byte[] keys, int[] from, int[] to, int start, int count) {
    int lastStart = keys.length - 2 * Long.BYTES;
    boolean hasLongKeys = false;
    for (int index = 0; index < count; index++) {
      int at = from[start + index];
      int length = to[start + index] - at;
      if (length > MAX_SHORT_KEY || at > lastStart) {
        hasLongKeys |= findUnusualHome(keys, at, length, index);
        continue;
      }
      setKey(index, headOf(keys, at, length), restOf(keys, at, length) | (length + 1L) << 56);
    }
    return hasLongKeys;
  }

  /** Until it is kept, a long key's start is that in the caller's array. */
  private boolean findUnusualHome(byte[] keys, int at, int length, int index) {
    int end = at + length;
    if (length > MAX_SHORT_KEY) {
      setKey(index, Hashes.of(keys, at, end), LongKeys.reference(at, length));
      return true;
    }
    long rest = EightBytes.word(keys, Math.min(at + Long.BYTES, end), end);
    setKey(index, EightBytes.word(keys, at, end), rest | (length + 1L) << 56);
    return false;
  }

  private void setKey(int index, long head, long tail) {
    heads[index] = head;
    tails[index] = tail;
    places[index] = home(head, tail);
  }

  private void touchHomes(int count) {
    long[] table = slots;
    int mask = table.length - 1;
    long seen = 0;
    for (int index = 0; index < count; index++) {
      // Both ends, since a slot may lie in two cache lines.
      seen += table[places[index] & mask] + table[(places[index] + words - 1) & mask];
    }
    touched = seen;
  }

  private void touchLongKeys(int count) {
    long seen = 0;
    for (int index = 0; index < count; index++) {
      seen += longKeys.touch(slots[places[index] + 1]);
    }
    touched = seen;
  }

  private void findPlaces(byte[] keys, int count) {
    long[] table = slots;
    int mask = table.length - 1;
    for (int index = 0; index < count; index++) {
      int slot = places[index];
      long head = heads[index];
      long tail = tails[index];
      long differs = (table[slot & mask] ^ head) | (table[(slot + 1) & mask] ^ tail);
      places[index] = differs == 0 ? slot + NUMBERS : search(keys, slot, head, tail);
    }
  }

  private void searchAll(byte[] keys, int count) {
    for (int index = 0; index < count; index++) {
      places[index] = search(keys, places[index], heads[index], tails[index]);
    }
  }

  /** The key's place, which it takes if it is new. */
  private int search(byte[] keys, int home, long head, long tail) {
    for (int slot = home; ; slot = (slot + words) & (slots.length - 1)) {
      long stored = slots[slot + 1];
      if (stored == 0) {
        return insert(keys, slot, head, tail);
      }
      if (slots[slot] == head
          && (tail < 0 ? longKeys.isSame(stored, keys, tail) : stored == tail)) {
        return slot + NUMBERS;
      }
    }
  }

  private int insert(byte[] keys, int slot, long head, long tail) {
    if (isFrozen || (tail < 0 && LongKeys.lengthOf(tail) > MAX_KEY_BYTES)) {
      hasUnheld = true;
      return NOWHERE;
    }
    slots[slot] = head;
    slots[slot + 1] = tail < 0 ? longKeys.keep(keys, tail) : tail;
    arrivals[size++] = slot;
    return slot + NUMBERS;
  }

  /** Where a long key is stored is no part of the key. */
  private int home(long head, long tail) {
    return (int) (Hashes.of(head, tail & ~(tail >> 63)) >>> shift) * words;
  }

  private void rehash(int slotCount) {
    long[] old = slots;
    allocate(slotCount);
    for (int from = 0; from < old.length; from += words) {
      if (old[from + 1] != 0) {
        old[from] = move(old, from);
      }
    }
    for (int key = 0; key < size; key++) {
      arrivals[key] = (int) old[arrivals[key]];
    }
  }

  private int move(long[] old, int from) {
    int slot = home(old[from], old[from + 1]);
    while (slots[slot + 1] != 0) {
      slot = (slot + words) & (slots.length - 1);
    }
    System.arraycopy(old, from, slots, slot, words);
    return slot;
  }

  private void allocate(int slotCount) {
    slots = new long[slotCount * words];
    arrivals = Arrays.copyOf(arrivals, slotCount / 8 * 5 + BATCH);
    shift = Long.SIZE - Integer.numberOfTrailingZeros(slotCount);
  }
}
