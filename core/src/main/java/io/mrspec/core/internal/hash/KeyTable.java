package io.mrspec.core.internal.hash;

import io.mrspec.core.internal.batch.KeyedBatch;
import io.mrspec.core.record.Bytes;
import java.util.Arrays;

/**
 * Keeps a few numbers for each key, in a table of bounded size. Entries lie in the order of their
 * arrival, and a {@link KeyIndex} finds them. Keys are looked up in batches, in steps that have no
 * branch, so that their cache misses overlap.
 *
 * <pre>entry: [the key: some words, as in KeyWords][number]...          entry 0 holds no key</pre>
 *
 * The first batch decides how many words a key has. A key's <em>place</em> is the index of its
 * first number. Both stay until the table is cleared.
 */
public final class KeyTable {
  /** The most keys that are located at once. */
  public static final int BATCH = KeyedBatch.CAPACITY;

  /** The place of a key that the table does not hold. */
  public static final int NOWHERE = -1;

  /** A longer key is never held: it would be copied for little gain. */
  public static final int MAX_KEY_BYTES = 1 << 12;

  private static final int INDEX_BYTES_PER_KEY = 16;

  private final int numberCount;
  private final long budget;
  private final int[] places = new int[BATCH];
  private final int[] misses = new int[BATCH];
  private final long[] differences = new long[BATCH];
  private KeyWords batch = new KeyWords(KeyWords.LEAST_WIDTH);
  private LongKeys longKeys = new LongKeys();
  private KeyIndex index = new KeyIndex();
  private long[] entries = {};
  private int keyWords;
  private int entryWords;
  private int maxKeys;
  private int size;
  private boolean hasUnheld;
  private boolean isFrozen;
  private boolean isNarrow;

  @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
  private long touched;

  /** A table of so many numbers for each key, which takes about so many bytes at most. */
  public KeyTable(int numberCount, long budget) {
    this.numberCount = numberCount;
    this.budget = budget;
    layOut(KeyWords.LEAST_WIDTH);
  }

  /**
   * A table with no budget. Its entries are of the least width, so that its memory goes with the
   * bytes of its keys, whichever come first.
   */
  public static KeyTable unbounded(int numberCount) {
    KeyTable table = new KeyTable(numberCount, Long.MAX_VALUE);
    table.isNarrow = true;
    return table;
  }

  /**
   * Finds the keys {@code [from[i], to[i])}, for a {@link #BATCH} at most of {@code i} from {@code
   * start}. A new key's numbers are 0. Call {@link #makeRoom} before the next batch.
   *
   * @return their places, from index 0, in an array that the next call reuses
   */
  public int[] locate(byte[] keys, int[] from, int[] to, int start, int count) {
    if (size == 0 && !isFrozen && !isNarrow) {
      layOut(KeyWords.widthFor(from, to, start, count));
    }
    hasUnheld = false;
    batch.set(keys, from, to, start, count);
    if (index.isSparse()) {
      index.takeFirstSlots(batch.hashes, count, entryWords, keyWords, places);
    } else {
      index.guessAll(batch.hashes, count, places, misses);
      touchEntries(count);
    }
    int missCount = 0;
    if (batch.longCount < count) {
      for (int word = 0; word < keyWords - 2; word += 2) {
        comparePair(word, count);
      }
      missCount = listShortMisses(count);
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

  /** The array that places are indexes of. {@link #locate} and {@link #makeRoom} may replace it. */
  public long[] numbers() {
    return entries;
  }

  public int size() {
    return size;
  }

  /** Grows if it needs to and may. False if it is full, and must be cleared or frozen. */
  public boolean makeRoom() {
    if (size > maxKeys || longKeys.bytes() > Math.min(budget / 4, 1 << 30)) {
      return false;
    }
    if ((1L + size + BATCH) * entryWords > entries.length) {
      reserve(size * (size < 1 << 20 ? 4 : 2));
    }
    if (index.growsFor(size)) {
      for (int first = 1; first <= size; first += BATCH) {
        int count = Math.min(BATCH, size + 1 - first);
        batch.load(entries, first * entryWords, entryWords, count);
        index.enterAll(batch.hashes, count, first);
      }
    }
    return true;
  }

  /** From now on a new key is {@link #NOWHERE}. */
  public void freeze() {
    isFrozen = true;
  }

  /** A frozen table in the same memory, for another thread. This one must change no more. */
  public KeyTable shared() {
    KeyTable view = new KeyTable(numberCount, 0);
    view.layOut(keyWords);
    view.longKeys = longKeys;
    view.entries = entries;
    view.index = index;
    view.size = size;
    view.isFrozen = true;
    return view;
  }

  /** Forgets all keys, and takes new ones again. Its time grows with the keys that it has held. */
  public void clear() {
    Arrays.fill(entries, entryWords, (1 + size) * entryWords, 0);
    index.clear(size);
    size = 0;
    longKeys.clear();
    isFrozen = false;
  }

  /** The place of the key that came after so many others. */
  public int placeOf(int arrival) {
    return (1 + arrival) * entryWords + keyWords;
  }

  /** Makes {@code into} the key at a place. */
  public Bytes keyAt(int place, Bytes into) {
    long tail = entries[place - 1];
    return tail < 0
        ? longKeys.view(tail, into)
        : KeyWords.shortKey(entries, place - keyWords, keyWords, into);
  }

  private void layOut(int width) {
    if (width != batch.words.length) {
      batch = new KeyWords(width);
      Arrays.fill(differences, 0);
    }
    keyWords = width;
    entryWords = width + numberCount;
    long fitting = budget / 2 / ((long) entryWords * Long.BYTES + INDEX_BYTES_PER_KEY);
    maxKeys = (int) Math.max(2 * BATCH, Math.min(fitting, (1 << 28) / entryWords));
    reserve(BATCH);
  }

  private void reserve(int keyCount) {
    int length = (1 + Math.min(keyCount, maxKeys) + BATCH) * entryWords;
    entries = length > entries.length ? Arrays.copyOf(entries, length) : entries;
  }

  /** Turns the entries' numbers into places. */
  private void touchEntries(int count) {
    long[] table = entries;
    long seen = 0;
    for (int next = 0; next < count; next++) {
      int first = places[next] * entryWords;
      places[next] = first + keyWords;
      // Both ends, since an entry may lie in two cache lines.
      seen += table[first] + table[first + entryWords - 1];
    }
    for (int next = 0; next < batch.longCount; next++) {
      seen += longKeys.touch(table[places[batch.longs[next]] - 1]);
    }
    touched = seen;
  }

  private void comparePair(int word, int count) {
    long[] table = entries;
    long[] firsts = batch.words[word];
    long[] seconds = batch.words[word + 1];
    long kept = word == 0 ? 0 : -1;
    int offset = word - keyWords;
    for (int next = 0; next < count; next++) {
      int at = places[next] + offset;
      differences[next] =
          (differences[next] & kept) | (table[at] ^ firsts[next]) | (table[at + 1] ^ seconds[next]);
    }
  }

  /** It compares the last pair itself. */
  private int listShortMisses(int count) {
    long[] table = entries;
    long[] firsts = batch.words[keyWords - 2];
    long[] tails = batch.tails;
    int missCount = 0;
    for (int next = 0; next < count; next++) {
      int place = places[next];
      long tail = tails[next];
      long differs =
          differences[next] | (table[place - 2] ^ firsts[next]) | (table[place - 1] ^ tail);
      misses[missCount] = next;
      missCount += (int) (((differs | -differs) & ~tail) >>> 63);
    }
    return missCount;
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
    long tail = batch.tails[key];
    int slot = index.firstSlot(hash);
    for (int held; (held = index.slots[slot]) != 0; slot = (slot + 1) & index.mask()) {
      int place = (held & index.mask()) * entryWords + keyWords;
      if (index.mayHold(slot, hash)
          && (tail < 0
              ? longKeys.isSame(entries[place - 1], keys, tail)
              : holdsShort(place, key))) {
        return place;
      }
    }
    if (isFrozen || (tail < 0 && LongKeys.lengthOf(tail) > MAX_KEY_BYTES)) {
      hasUnheld = true;
      return NOWHERE;
    }
    index.set(slot, hash, ++size);
    int first = size * entryWords;
    entries[first] = batch.heads[key];
    for (int word = 1; word < keyWords - 1; word++) {
      entries[first + word] = batch.words[word][key];
    }
    entries[first + keyWords - 1] = tail < 0 ? longKeys.keep(keys, tail) : tail;
    return first + keyWords;
  }

  private boolean holdsShort(int place, int key) {
    int first = place - keyWords;
    long differs = (entries[first] ^ batch.heads[key]) | (entries[place - 1] ^ batch.tails[key]);
    for (int word = 1; word < keyWords - 1; word++) {
      differs |= entries[first + word] ^ batch.words[word][key];
    }
    return differs == 0;
  }
}
