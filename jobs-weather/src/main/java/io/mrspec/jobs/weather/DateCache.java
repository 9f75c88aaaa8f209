package io.mrspec.jobs.weather;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.EightBytes;
import io.mrspec.core.table.Cells;
import java.util.Arrays;

/**
 * Remembers a value for each date that a task has read, by the date's bytes. The digits of a time
 * are zeroed first, so that all the timestamps of a day share an entry.
 *
 * <pre>slot: [value, 0 if the slot is free][length][text: up to six words, padded with zeros]</pre>
 */
final class DateCache {
  /** What {@link #get} returns for a date that is not there. No value may be this. */
  static final long ABSENT = 0;

  private static final int SLOT_WORDS = 8;
  private static final int LENGTH = 1;
  private static final int TEXT = 2;
  private static final int MAX_LENGTH = (SLOT_WORDS - TEXT) * Long.BYTES;
  private static final int FIRST_SLOT_BITS = 8;
  private static final int MAX_SLOT_BITS = 17;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final boolean ignoresTime;
  private final long[] words = new long[SLOT_WORDS - TEXT];
  private long[] slots = new long[SLOT_WORDS << FIRST_SLOT_BITS];
  private int slotBits = FIRST_SLOT_BITS;
  private int count;

  DateCache(boolean ignoresTime) {
    this.ignoresTime = ignoresTime;
  }

  long get(byte[] bytes, int from, int to) {
    int length = to - from;
    if (length > Long.BYTES) {
      return length > MAX_LENGTH ? ABSENT : slots[slotOf(load(bytes, from, to), length)];
    }
    // The same search for one word, which needs no loops over words.
    long word = EightBytes.word(bytes, from) & EightBytes.firstBytes(length);
    long[] table = slots;
    int slot = firstSlot(mix(0, word));
    while ((table[slot + TEXT] != word || table[slot + LENGTH] != length)
        && table[slot] != ABSENT) {
      slot = (slot + SLOT_WORDS) & (table.length - 1);
    }
    return table[slot];
  }

  /** The date as the cache sees it. A value may be put only if it is that of this text too. */
  Bytes generalized(Bytes date) {
    Bytes text = new Bytes(MAX_LENGTH + Cells.PADDING);
    if (date.length() <= MAX_LENGTH) {
      for (int index = 0, size = load(date.array(), date.from(), date.to());
          index < size;
          index++) {
        EightBytes.put(text.array(), index * Long.BYTES, words[index]);
      }
      text.setLength(date.length());
    }
    return text;
  }

  void put(Bytes date, long value) {
    if (date.length() > MAX_LENGTH) {
      return;
    }
    // A sparse table seldom probes twice, and so keeps its branches predictable.
    if (++count > (1 << slotBits) / (slotBits < MAX_SLOT_BITS ? 8 : 2)) {
      makeRoom();
    }
    store(load(date.array(), date.from(), date.to()), date.length(), value);
  }

  /** Puts the date in {@link #words}, and returns how many it takes. */
  private int load(byte[] bytes, int from, int to) {
    int time = ignoresTime ? TimeOfDay.start(bytes, from, to) : to;
    int size = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = EightBytes.word(bytes, at) & EightBytes.firstBytes(to - at);
      long timeDigits = EightBytes.marksDigits(word) & ~EightBytes.firstBytes(time - at);
      words[size++] = word & ~((timeDigits >>> 7) * 0x0F);
    }
    return size;
  }

  private static long mix(long hash, long word) {
    long both = hash ^ word;
    return (both ^ (both >>> 29)) * GOLDEN_RATIO;
  }

  private int firstSlot(long hash) {
    return (int) (hash >>> (Long.SIZE - slotBits)) * SLOT_WORDS;
  }

  /** The slot that holds {@link #words}, or the free one where they belong. */
  private int slotOf(int size, int length) {
    long hash = 0;
    for (int index = 0; index < size; index++) {
      hash = mix(hash, words[index]);
    }
    for (int slot = firstSlot(hash); ; slot = (slot + SLOT_WORDS) & (slots.length - 1)) {
      long difference = slots[slot + LENGTH] ^ length;
      for (int index = 0; index < size; index++) {
        difference |= slots[slot + TEXT + index] ^ words[index];
      }
      if (difference == 0 || slots[slot] == ABSENT) {
        return slot;
      }
    }
  }

  private void store(int size, int length, long value) {
    int slot = slotOf(size, length);
    slots[slot] = value;
    slots[slot + LENGTH] = length;
    System.arraycopy(words, 0, slots, slot + TEXT, size);
  }

  /** Grows, or at the largest size starts anew. */
  private void makeRoom() {
    if (slotBits == MAX_SLOT_BITS) {
      Arrays.fill(slots, 0);
      count = 1;
      return;
    }
    long[] old = slots;
    slotBits = Math.min(MAX_SLOT_BITS, slotBits + 2);
    slots = new long[SLOT_WORDS << slotBits];
    for (int slot = 0; slot < old.length; slot += SLOT_WORDS) {
      if (old[slot] != ABSENT) {
        int length = (int) old[slot + LENGTH];
        System.arraycopy(old, slot + TEXT, words, 0, words.length);
        store((length + Long.BYTES - 1) / Long.BYTES, length, old[slot]);
      }
    }
  }
}
