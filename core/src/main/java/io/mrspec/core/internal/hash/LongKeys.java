package io.mrspec.core.internal.hash;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;

/**
 * The keys of a {@link KeyTable} that are too long for an entry: 16 bytes at least. An entry refers
 * to one by a negative number.
 *
 * <pre>reference: [sign bit][length: 31 bits][start: 32 bits]</pre>
 */
final class LongKeys {
  private static final int STEP = 2 * Long.BYTES;

  private final Bytes kept = new Bytes();

  /** Refers to a key in any array. */
  static long reference(int start, int length) {
    return Long.MIN_VALUE | (long) length << 32 | start;
  }

  static int lengthOf(long reference) {
    return (int) (reference >>> 32) & Integer.MAX_VALUE;
  }

  /** Copies a key from an array, and refers to the copy. */
  long keep(byte[] keys, long key) {
    long copy = reference(kept.length(), lengthOf(key));
    kept.append(keys, (int) key, (int) key + lengthOf(key));
    return copy;
  }

  /** Whether an entry's second word refers to the same bytes as {@code key} does in an array. */
  boolean isSame(long stored, byte[] keys, long key) {
    if ((stored ^ key) >>> 32 != 0) {
      return false;
    }
    // Keys with one hash are nearly always equal, so this makes no test on the way.
    int last = lengthOf(key) - STEP;
    long differs =
        difference(keys, (int) key, (int) stored)
            | difference(keys, (int) key + last, (int) stored + last);
    for (long done = STEP; done < last; done += STEP) {
      differs |= difference(keys, (int) (key + done), (int) (stored + done));
    }
    return differs == 0;
  }

  /**
   * Reads both ends of an entry's key. For an entry with no long key it reads byte 0, which needs
   * no branch.
   */
  int touch(long stored) {
    long key = stored & (stored >> 63);
    return kept.array()[(int) key] + kept.array()[Math.max(0, (int) key + lengthOf(key) - 1)];
  }

  Bytes view(long stored, Bytes into) {
    return into.view(kept.array(), (int) stored, (int) stored + lengthOf(stored));
  }

  int bytes() {
    return kept.length();
  }

  void clear() {
    kept.clear();
  }

  private long difference(byte[] keys, int at, int keptAt) {
    byte[] copies = kept.array();
    return (EightBytes.word(keys, at) ^ EightBytes.word(copies, keptAt))
        | (EightBytes.word(keys, at + Long.BYTES) ^ EightBytes.word(copies, keptAt + Long.BYTES));
  }
}
