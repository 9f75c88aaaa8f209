package io.mrspec.core.internal.hash;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;

/**
 * A batch of keys, each as two words and a hash.
 *
 * <pre>
 * short key: [bytes 0-7][length + 1: top byte | bytes 8-14]
 * long key:  [its hash ][a reference, as in LongKeys, into the caller's array]
 * </pre>
 */
public final class KeyWords {
  private static final int MAX_SHORT_KEY = 15;

  /** For each length of a short key, the masks of its two words. */
  private static final long[] MASKS = new long[2 * (MAX_SHORT_KEY + 1)];

  static {
    for (int index = 0; index < MASKS.length; index++) {
      MASKS[index] = EightBytes.firstBytes(index / 2 - index % 2 * Long.BYTES);
    }
  }

  final long[] heads = new long[KeyTable.BATCH];
  final long[] tails = new long[KeyTable.BATCH];
  
/** Of 32 bits each, but as wide as the words, so that one vector loop takes both. */
final long[] hashes = new long[KeyTable.BATCH];

  /** Which of the keys are long. */
  final int[] longs = new int[KeyTable.BATCH];

  int longCount;

  KeyWords() {}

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

  /** Where a long key is stored is no part of its hash. */
  static long hashOf(long head, long tail) { return tail < 0 ? head >>> Integer.SIZE : Hashes.ofWords(head, tail); }

  /** Makes {@code into} a short key. */
  static Bytes shortKey(long head, long tail, Bytes into) {
    byte[] key = into.clear().reserve(2 * Long.BYTES);
    EightBytes.put(key, 0, head);
    EightBytes.put(key, Long.BYTES, tail);
    into.setLength((int) (tail >>> 56) - 1);
    return into;
  }

  /** Becomes the keys {@code [from[i], to[i])}, for so many {@code i} from {@code start}. */
  void set(byte[] keys, int[] from, int[] to, int start, int count) {
    int bound = lengthBound(keys.length - 2 * Long.BYTES, from, to, start, start + count);
    int unusual = 0;
    if (bound >= 0 && bound < Long.BYTES) {
      setTiny(keys, from, to, start, count);
    } else if (bound >= 0 && bound <= MAX_SHORT_KEY) {
      setShort(keys, from, to, start, count);
    } else {
      boolean mayBeShort = longCount < count && keys.length >= 2 * Long.BYTES;
      unusual = mayBeShort ? setAsIfShort(keys, from, to, start, count) : listAll(count);
    }
    if (unusual < count) {
      Hashes.ofAllWords(heads, tails, count, hashes);
    }
    longCount = 0;
    for (int next = 0; next < unusual; next++) {
      int index = longs[next];
      setUnusual(index, keys, from[start + index], to[start + index]);
    }
  }

  /** A length that no key passes, and under twice the longest. Negative if one starts too late. */
  private static int lengthBound(int lastStart, int[] from, int[] to, int start, int end) {
    int bound = 0;
    for (int index = start; index < end; index++) {
      bound |= (to[index] - from[index]) | (lastStart - from[index]) >> 31;
    }
    return bound;
  }

  private void setTiny(byte[] keys, int[] from, int[] to, int start, int count) {
    for (int index = 0; index < count; index++) {
      int length = to[start + index] - from[start + index];
      heads[index] = EightBytes.word(keys, from[start + index]) & ~(-1L << (Byte.SIZE * length));
      tails[index] = (length + 1L) << 56;
    }
  }

  private void setShort(byte[] keys, int[] from, int[] to, int start, int count) {
    for (int index = 0; index < count; index++) {
      setShort(index, keys, from[start + index], to[start + index] - from[start + index]);
    }
  }

  private void setShort(int index, byte[] keys, int at, int length) {
    heads[index] = headOf(keys, at, length);
    tails[index] = restOf(keys, at, length) | (length + 1L) << 56;
  }

  /** Lists those that are long, or near the array's end. No branch: lengths are random. */
  private int setAsIfShort(byte[] keys, int[] from, int[] to, int start, int count) {
    int lastStart = keys.length - 2 * Long.BYTES;
    int unusual = 0;
    for (int index = 0; index < count; index++) {
      int first = from[start + index];
      int length = to[start + index] - first;
      setShort(index, keys, Math.min(first, lastStart), length);
longs[unusual] = index;
      unusual += ((MAX_SHORT_KEY - length) | (lastStart - first)) >>> 31;
    }
    return unusual;
  }

  private int listAll(int count) {
    for (int index = 0; index < count; index++) {
      longs[index] = index;
    }
    return count;
  }

  private void setUnusual(int index, byte[] keys, int from, int to) {
    if (to - from > MAX_SHORT_KEY) {
      heads[index] = Hashes.of(keys, from, to);
      tails[index] = LongKeys.reference(from, to - from);
      longs[longCount++] = index;
    } else {
      heads[index] = EightBytes.word(keys, from, to);
      tails[index] = EightBytes.word(keys, from + Long.BYTES, to) | (to - from + 1L) << 56;
    }
    hashes[index] = hashOf(heads[index], tails[index]);
  }
}
