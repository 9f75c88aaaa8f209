package io.mrspec.jobs.weather;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.EightBytes;
import io.mrspec.core.record.Hashes;
import io.mrspec.core.table.Cells;
import io.mrspec.core.table.RawRows;
import java.util.Arrays;

/**
 * Remembers the key's number for each date that a task has read, by the date's bytes. The digits of
 * a time are zeroed first, so that all the timestamps of a day share an entry.
 *
 * <pre>
 * slot:   [number + 1, or 0 if the slot is free][length][text: up to six words, padded with zeros]
 * staged: [the slot where its search starts    ][length][text]
 * </pre>
 */
final class DateCache {
  /** The number of a date that is not there. */
  static final int ABSENT = -1;

  private static final int SLOT_WORDS = 8;
  private static final int LENGTH = 1;
  private static final int TEXT = 2;
  private static final int MAX_LENGTH = (SLOT_WORDS - TEXT) * Long.BYTES;
  private static final int LONGEST_DAY = "2024-01-31".length();
  private static final int FIRST_SLOT_BITS = 8;
  private static final int MAX_SLOT_BITS = 17;

  private final boolean ignoresTime;
  private final long[] staged = new long[RawRows.MAX_SIZE * SLOT_WORDS];
  private final int[] stagedRows = new int[RawRows.MAX_SIZE];
  private long[] slots = new long[SLOT_WORDS << FIRST_SLOT_BITS];
  private int slotBits = FIRST_SLOT_BITS;
  private int count;

  @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
  private long touched;

  DateCache(boolean ignoresTime) {
    this.ignoresTime = ignoresTime;
  }

  int get(byte[] bytes, int from, int to) {
    if (to - from > MAX_LENGTH) {
      return ABSENT;
    }
    stage(bytes, from, to, 0);
    return numberIn(slotOf(0));
  }

  /**
   * Does {@link #get} for many dates. Those that are not found at once are staged, and their slots
   * all touched first, so that the cache misses overlap. {@code numbers} may be {@code from}.
   */
  void getAll(byte[] bytes, int[] from, int[] to, int size, int[] numbers) {
    int stagedCount = 0;
    for (int row = 0; row < size; row++) {
      int length = to[row] - from[row];
      int number = length <= LONGEST_DAY ? getAsWritten(bytes, from[row], length) : ABSENT;
      if (number == ABSENT && length <= MAX_LENGTH) {
        stage(bytes, from[row], to[row], stagedCount * SLOT_WORDS);
        stagedRows[stagedCount++] = row;
      }
      numbers[row] = number;
    }
    if (stagedCount > 0) {
      getStaged(stagedCount, numbers);
    }
  }

  /** The date as the cache sees it. A number may be put only if it is that of this text too. */
  Bytes generalized(Bytes date) {
    Bytes text = new Bytes(MAX_LENGTH + Cells.PADDING);
    if (date.length() <= MAX_LENGTH) {
      stage(date.array(), date.from(), date.to(), 0);
      for (int at = 0; at < date.length(); at += Long.BYTES) {
        EightBytes.put(text.array(), at, staged[TEXT + at / Long.BYTES]);
      }
      text.setLength(date.length());
    }
    return text;
  }

  void put(Bytes date, int number) {
    if (date.length() > MAX_LENGTH) {
      return;
    }
    // A sparse table seldom probes twice, and so keeps its branches predictable.
    if (++count > (1 << slotBits) / (slotBits < MAX_SLOT_BITS ? 8 : 2)) {
      makeRoom();
    }
    stage(date.array(), date.from(), date.to(), 0);
    store(number + 1L);
  }

  /** Looks in the date's first slot only, and zeroes no time. */
  private int getAsWritten(byte[] bytes, int from, int length) {
    long head = EightBytes.word(bytes, from) & EightBytes.firstBytes(length);
    long hash = Hashes.of(head, 0);
    long tail = 0;
    if (length > Long.BYTES) {
      tail = EightBytes.word(bytes, from + Long.BYTES) & EightBytes.firstBytes(length - Long.BYTES);
      hash = Hashes.of(tail, hash);
    }
    long[] table = slots;
    int slot = firstSlot(hash);
    // The mask changes nothing, but spares the bounds checks.
    int mask = table.length - 1;
    long differs =
        (table[(slot + LENGTH) & mask] ^ length)
            | (table[(slot + TEXT) & mask] ^ head)
            | (table[(slot + TEXT + 1) & mask] ^ tail);
    return differs == 0 ? (int) table[slot & mask] - 1 : ABSENT;
  }

  private void getStaged(int stagedCount, int[] numbers) {
    long seen = 0;
    for (int index = 0; index < stagedCount; index++) {
      int slot = (int) staged[index * SLOT_WORDS];
      seen += slots[slot] + slots[slot + SLOT_WORDS - 1];
    }
    touched = seen;
    for (int index = 0; index < stagedCount; index++) {
      numbers[stagedRows[index]] = numberIn(slotOf(index * SLOT_WORDS));
    }
  }

  private void stage(byte[] bytes, int from, int to, int place) {
    int time = ignoresTime ? TimeOfDay.start(bytes, from, to) : to;
    long hash = 0;
    int next = place + TEXT;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = EightBytes.word(bytes, at) & EightBytes.firstBytes(to - at);
      if (time < at + Long.BYTES) {
        long timeDigits = EightBytes.marksDigits(word) & ~EightBytes.firstBytes(time - at);
        word &= ~((timeDigits >>> 7) * 0x0F);
      }
      staged[next++] = word;
      hash = Hashes.of(word, hash);
    }
    staged[place] = firstSlot(hash);
    staged[place + LENGTH] = (long) to - from;
  }

  private int firstSlot(long hash) {
    return (int) (hash >>> (Long.SIZE - slotBits)) * SLOT_WORDS;
  }

  private int numberIn(int slot) {
    return (int) slots[slot] - 1;
  }

  private static int wordCount(long length) {
    return (int) (length + Long.BYTES - 1) / Long.BYTES;
  }

  /** The slot that holds a staged date, or the free one where it belongs. */
  private int slotOf(int place) {
    int size = wordCount(staged[place + LENGTH]);
    for (int slot = (int) staged[place]; ; slot = (slot + SLOT_WORDS) & (slots.length - 1)) {
      int same = LENGTH;
      while (same < TEXT + size && slots[slot + same] == staged[place + same]) {
        same++;
      }
      if (same == TEXT + size || slots[slot] == 0) {
        return slot;
      }
    }
  }

  /** Stores the first staged date. */
  private void store(long value) {
    int slot = slotOf(0);
    System.arraycopy(staged, 0, slots, slot, TEXT + wordCount(staged[LENGTH]));
    slots[slot] = value;
  }

  /** Grows, or at the largest size starts anew. */
  private void makeRoom() {
    if (slotBits == MAX_SLOT_BITS) {
      Arrays.fill(slots, 0);
      count = 1;
      return;
    }
    long[] old = slots;
    slotBits = Math.min(MAX_SLOT_BITS, slotBits + 1);
    slots = new long[SLOT_WORDS << slotBits];
    for (int slot = 0; slot < old.length; slot += SLOT_WORDS) {
      if (old[slot] != 0) {
        System.arraycopy(old, slot, staged, 0, SLOT_WORDS);
        long hash = 0;
        for (int index = 0; index < wordCount(staged[LENGTH]); index++) {
          hash = Hashes.of(staged[TEXT + index], hash);
        }
        staged[0] = firstSlot(hash);
        store(old[slot]);
      }
    }
  }
}
