package io.mrspec.core.internal.hash;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import java.util.Arrays;

/**
 * A batch of keys, each as the same even number of words and a hash. A key is <em>short</em> if it
 * fits in those words, with a byte to spare.
 *
 * <pre>
 * short key: [its bytes, then zeros]...[length + 1: the top byte]
 * long key:  [its hash]...[a reference, as in LongKeys, into the caller's array]
 * </pre>
 */
public final class KeyWords {
  static final int LEAST_WIDTH = 2;
  static final int MOST_WIDTH = 8;

  /** A long key costs several times what two more words do. */
  private static final int KEYS_PER_LONG_ONE = 8;

  private static final int LENGTHS = MOST_WIDTH * Long.BYTES;

  /** A word's mask, by {@link #LENGTHS} plus the number of the key's bytes from that word on. */
  private static final long[] MASKS = new long[2 * LENGTHS];

  static {
    Arrays.setAll(MASKS, index -> EightBytes.firstBytes(index - LENGTHS));
  }

  /** The first word of each key, then the second, and so on. */
  final long[][] words;

  final long[] heads;
  final long[] tails;

  /** Of 32 bits each, but as wide as the words, so that one vector loop takes both. */
  final long[] hashes = new long[KeyTable.BATCH];

  /** Which of the keys are long. */
  final int[] longs = new int[KeyTable.BATCH];

  int longCount;

  KeyWords(int width) {
    words = new long[width][KeyTable.BATCH];
    heads = words[0];
    tails = words[width - 1];
  }

  /**
   * The first word of a key of up to 15 bytes, padded with zeros. Two words must be readable at it.
   */
  public static long headOf(byte[] keys, int at, int length) {
    return wordOf(keys, at, length);
  }

  /** Its second word. */
  public static long restOf(byte[] keys, int at, int length) {
    return wordOf(keys, at + Long.BYTES, length - Long.BYTES);
  }

  /** The fewest words in which nearly all of some keys are short, if any will do. */
  static int widthFor(int[] from, int[] to, int start, int count) {
    for (int width = LEAST_WIDTH; width <= MOST_WIDTH; width += 2) {
      int longCount = 0;
      for (int index = start; index < start + count; index++) {
        longCount += to[index] - from[index] < width * Long.BYTES ? 0 : 1;
      }
      if (longCount <= count / KEYS_PER_LONG_ONE) {
        return width;
      }
    }
    return LEAST_WIDTH;
  }

  /** Makes {@code into} the short key whose words start at an index. */
  static Bytes shortKey(long[] stored, int at, int width, Bytes into) {
    byte[] key = into.clear().reserve(LENGTHS);
    for (long word = 0; word < width; word++) {
      EightBytes.put(key, (int) word * Long.BYTES, stored[at + (int) word]);
    }
    into.setLength((int) (stored[at + width - 1] >>> 56) - 1);
    return into;
  }

  /** Becomes the keys {@code [from[i], to[i])}, for so many {@code i} from {@code start}. */
  void set(byte[] keys, int[] from, int[] to, int start, int count) {
    int lastStart = keys.length - words.length * Long.BYTES;
    int bound = lengthBound(lastStart, from, to, start, start + count);
    if (words.length == LEAST_WIDTH && bound >= 0 && bound < Long.BYTES) {
      setTiny(keys, from, to, start, count);
    } else if (lastStart >= 0 && longCount < count) {
      for (int word = 0; word < words.length; word += 2) {
        setPair(word, keys, from, to, start, count);
      }
    } else {
      bound = -1;
      lastStart = -1;
    }
    boolean areUsual = bound >= 0 && bound < words.length * Long.BYTES;
    int unusual = areUsual ? 0 : listUnusual(lastStart, from, to, start, count);
    longCount = 0;
    for (int next = 0; next < unusual; next++) {
      int index = longs[next];
      setUnusual(index, keys, from[start + index], to[start + index]);
    }
    hash(count);
  }

  /** Becomes so many keys whose words have been stored, a stride apart. It lists none as long. */
  void load(long[] stored, int first, int stride, int count) {
    longCount = 0;
    for (int index = 0, at = first; index < count; index++, at += stride) {
      for (int word = 0; word < words.length; word++) {
        words[word][index] = stored[at + word];
      }
      longs[longCount] = index;
      longCount += (int) (tails[index] >>> 63);
    }
    hash(count);
    longCount = 0;
  }

  /** Where a long key is stored is no part of its hash. */
  private void hash(int count) {
    if (longCount < count) {
      Hashes.ofAll(words, count, hashes);
    }
    for (int next = 0; next < longCount; next++) {
      hashes[longs[next]] = heads[longs[next]] >>> Integer.SIZE;
    }
  }

  private static long wordOf(byte[] keys, int at, int bytesLeft) {
    return EightBytes.word(keys, at) & MASKS[(LENGTHS + bytesLeft) & (MASKS.length - 1)];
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

  /** Sets two words of each key as if it were short, and far from the array's end. */
  private void setPair(int word, byte[] keys, int[] from, int[] to, int start, int count) {
    long[] firsts = words[word];
    long[] seconds = words[word + 1];
    int skipped = word * Long.BYTES;
    int lastStart = keys.length - words.length * Long.BYTES;
    long lengthPlace = word + 2 == words.length ? 1L << 56 : 0;
    for (int index = 0; index < count; index++) {
      int length = to[start + index] - from[start + index];
      int at = Math.min(from[start + index], lastStart) + skipped;
      firsts[index] = headOf(keys, at, length - skipped);
      seconds[index] = restOf(keys, at, length - skipped) | (length + 1L) * lengthPlace;
    }
  }

  /** Lists those that are long, or near the array's end. No branch: lengths are random. */
  private int listUnusual(int lastStart, int[] from, int[] to, int start, int count) {
    int longest = words.length * Long.BYTES - 1;
    int unusual = 0;
    for (int index = 0; index < count; index++) {
      int first = from[start + index];
      longs[unusual] = index;
      unusual += ((longest + first - to[start + index]) | (lastStart - first)) >>> 31;
    }
    return unusual;
  }

  private void setUnusual(int index, byte[] keys, int from, int to) {
    if (to - from >= words.length * Long.BYTES) {
      heads[index] = Hashes.of(keys, from, to);
      tails[index] = LongKeys.reference(from, to - from);
      longs[longCount++] = index;
      return;
    }
    for (int word = 0; word < words.length; word++) {
      words[word][index] = EightBytes.word(keys, from + word * Long.BYTES, to);
    }
    tails[index] |= (to - from + 1L) << 56;
  }
}
