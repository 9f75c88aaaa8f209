package io.mrspec.core.internal.hash;

import io.mrspec.core.internal.batch.KeyedBatch;
import io.mrspec.core.record.Bytes;
import java.util.Arrays;

/**
 * Keeps a few numbers for each key, in a table of bounded size. Entries lie in the order of their
 * arrival, and a {@link KeyIndex} finds them. Keys are looked up in batches, in steps that
 * have no branch, so that their cache misses overlap.
 *
 * <pre>
 * entry: [the key: two words, as in KeyWords][number]...          entry 0 holds no key
 * </pre>
 *
 * A key's <em>place</em> is the index of its first number. It stays until the table is cleared.
 */
public final class KeyTable {
  /** The most keys that are located at once. */
  public static final int BATCH = KeyedBatch.CAPACITY;

  /** The place of a key that the table does not hold. */
  public static final int NOWHERE = -1;

  /** A longer key is never held: it would be copied for little gain. */
  public static final int MAX_KEY_BYTES = 1 << 12;

  private static final int KEY_WORDS = 2;
  private static final int INDEX_BYTES_PER_KEY = 16;
  
private final int words;
  private final int maxKeys;
  private final long maxLongKeyBytes;
  private final KeyWords batch = new KeyWords();
  private final int[] places = new int[BATCH];
  private final int[] misses = new int[BATCH];
  private LongKeys longKeys = new LongKeys();
  private long[] entries;
  private KeyIndex index = new KeyIndex();

  private int size;
  private boolean hasUnheld;
  private boolean isFrozen;

  @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
  private long touched;

  /** A table of so many numbers for each key, which takes about so many bytes at most. */
  public KeyTable(int numberCount, long budget) {
    words = KEY_WORDS + numberCount;
    long fitting = budget / 2 / ((long) words * Long.BYTES + INDEX_BYTES_PER_KEY);
    maxKeys = (int) Math.max(2 * BATCH, Math.min(fitting, (1 << 28) / words));
    maxLongKeyBytes = Math.min(budget / 4, 1 << 30);
    entries = new long[(1 + 2 * BATCH) * words];
    
  }

  /**
   * Finds the keys {@code [from[i], to[i])}, for a {@link #BATCH} at most of {@code i} from {@code
   * start}. A new key's numbers are 0. Call {@link #makeRoom} before the next batch.
   *
   * @return their places, from index 0, in an array that the next call reuses
   */
  public int[] locate(byte[] keys, int[] from, int[] to, int start, int count) {
    hasUnheld = false;
    batch.set(keys, from, to, start, count);
    int missCount;
    if (index.isSparse()) {
      missCount = tryFirstSlots(count);
    } else {
      index.guessAll(batch.hashes, count, places, misses);
      touchEntries(count);
      missCount = batch.longCount < count ? listShortMisses(count) : 0;
    }
    if (batch.longCount > 0) {
      missCount = listLongMisses(keys, missCount);
    }
    for (int next = 0; next < missCount; next++) {
      places[misses[next]] = search(keys, misses[next]);
    }
    return places;
  }

  /** Of the keys just located, the first from {@code start} on that is nowhere; else the count. */
  public int nextUnheld(int start, int count) {
    int next = hasUnheld ? start : count;
    while (next < count && places[next] != NOWHERE) {
      next++;
    }
    return next;
  }

  /** The array that places are indexes of. {@link #makeRoom} may replace it. */
  public long[] numbers() {
    return entries;
  }

  public int size() {
    return size;
  }

  /** Grows if it needs to and may. False if it is full, and must be cleared or frozen. */
  public boolean makeRoom() {
    if (size > maxKeys || longKeys.bytes() > maxLongKeyBytes) {
      return false;
    }
    if ((1L + size + BATCH) * words > entries.length) {
      reserve(size * (size < 1 << 20 ? 4 : 2));
    }
    if (index.growsFor(size)) { enterAll(); }
    return true;
  }

  /** From now on a new key is {@link #NOWHERE}. */
  public void freeze() {
    isFrozen = true;
  }

  /** A frozen table in the same memory, for another thread. This one must change no more. */
  public KeyTable shared() {
    KeyTable view = new KeyTable(words - KEY_WORDS, 0);
    view.longKeys = longKeys;
    view.entries = entries;
    view.index = index;
    
    view.size = size;
    view.isFrozen = true;
    return view;
  }

  /** Forgets all keys, and takes new ones again. Its time grows with the keys that it has held. */
  public void clear() {
    Arrays.fill(entries, words, (1 + size) * words, 0);
    index.clear(size); size = 0;
    longKeys.clear();
    isFrozen = false;
  }

  /** The place of the key that came after so many others. */
  public int placeOf(int arrival) {
    return (1 + arrival) * words + KEY_WORDS;
  }

  /** Makes {@code into} the key at a place. */
  public Bytes keyAt(int place, Bytes into) {
    long tail = entries[place - 1];
    return tail < 0
        ? longKeys.view(tail, into)
        : KeyWords.shortKey(entries[place - KEY_WORDS], tail, into);
  }

  private void reserve(int keyCount) {
    int length = (1 + Math.min(keyCount, maxKeys) + BATCH) * words;
    entries = length > entries.length ? Arrays.copyOf(entries, length) : entries;
  }

  /** Takes the entry in each key's first slot, and lists the short keys that are not that. */
  private int tryFirstSlots(int count) {
    int[] slots = index.slots;
    int mask = index.mask();
    int missCount = 0;
    for (int next = 0; next < count; next++) {
      int place = (slots[index.firstSlot((int) batch.hashes[next])] & mask) * words + KEY_WORDS;
      places[next] = place;
      misses[missCount] = next;
      missCount += missesShortKey(place, next);
    }
    return missCount;
  }

  /** Turns the entries' numbers into places. */
  private void touchEntries(int count) {
    long[] table = entries;
    long seen = 0;
    for (int next = 0; next < count; next++) {
      int first = places[next] * words;
      places[next] = first + KEY_WORDS;
      // Both ends, since an entry may lie in two cache lines.
      seen += table[first] + table[first + words - 1];
    }
    for (int next = 0; next < batch.longCount; next++) {
      seen += longKeys.touch(table[places[batch.longs[next]] - 1]);
    }
    touched = seen;
  }

  private int listShortMisses(int count) {
    int missCount = 0;
    for (int next = 0; next < count; next++) {
      misses[missCount] = next;
      missCount += missesShortKey(places[next], next);
    }
    return missCount;
  }

  /** 1 if one of the batch's keys is short and another is at the place, and else 0. */
  private int missesShortKey(int place, int key) {
    long tail = batch.tails[key];
    long differs = (entries[place - KEY_WORDS] ^ batch.heads[key]) | (entries[place - 1] ^ tail);
    return (int) (((differs | -differs) & ~tail) >>> 63);
  }

  private int listLongMisses(byte[] keys, int listed) {
    int missCount = listed;
    for (int next = 0; next < batch.longCount; next++) {
      int key = batch.longs[next];
      if (!longKeys.isSame(entries[places[key] - 1], keys, batch.tails[key])) {
        misses[missCount++] = key;
      }
    }
    return missCount;
  }

  /** The place of one of the batch's keys, which it takes if it is new. */
  private int search(byte[] keys, int key) {
    int hash = (int) batch.hashes[key];
    long head = batch.heads[key];
    long tail = batch.tails[key];
    int mask = index.mask(); int slot = index.firstSlot(hash); for (int held; (held = index.slots[slot]) != 0; slot = (slot + 1) & mask) {
      int entry = (held & mask) * words;
      if (index.mayHold(slot, hash)
          && entries[entry] == head
          && (tail < 0
              ? longKeys.isSame(entries[entry + 1], keys, tail)
              : entries[entry + 1] == tail)) {
        return entry + KEY_WORDS;
      }
    }
    if (isFrozen || (tail < 0 && LongKeys.lengthOf(tail) > MAX_KEY_BYTES)) {
      hasUnheld = true;
      return NOWHERE;
    }
    index.set(slot, hash, ++size);
    entries[size * words] = head;
    entries[size * words + 1] = tail < 0 ? longKeys.keep(keys, tail) : tail;
    return size * words + KEY_WORDS;
  }

  /** A batch at a time, so that the waits for the slots overlap. */
  private void enterAll() {
    long[] hashes = new long[BATCH];
    for (int first = 1; first <= size; first += BATCH) {
      int count = Math.min(BATCH, size + 1 - first);
      for (int next = 0, at = first * words; next < count; next++, at += words) {
        hashes[next] = KeyWords.hashOf(entries[at], entries[at + 1]);
      }
      index.enterAll(hashes, count, first);
    }
  }
}
