package io.mrspec.core.input;

import io.mrspec.core.internal.bytes.EightBytes;

/**
 * Finds the bytes of some kind in a window of text, as bit sets: each {@code long} stands for a
 * <em>chunk</em> of 64 bytes, the first in its lowest bit.
 *
 * <p>The window is copied into a {@code long[]}, since the JIT compiler turns plain loops over one
 * into vector instructions. That is about three times as fast as reading words from the bytes.
 */
public final class ByteMarks {
  /** The most chunks in a window, which stays in a core's first cache. */
  public static final int CHUNKS = 64;

  private static final int WORDS_PER_CHUNK = Long.SIZE / Long.BYTES;

  /** So many are listed at once, some of them rubbish, since a loop's end is hard to predict. */
  private static final int LISTED_AT_ONCE = 12;

  private static final long TOP = EightBytes.TOP_BITS;
  private static final long LOW = ~TOP;

  /** The bytes from {@code first} to {@code last}, and one other: all ASCII, or all past it. */
  public record Kind(int first, int last, int other) {
    public static final Kind LINE_END = new Kind('\n', '\n', '\r');
    public static final Kind ASCII_SPACE = new Kind('\t', '\r', ' ');

    /** What white space past ASCII starts with, as do other characters. */
    public static final Kind WIDE_SPACE_LEAD = new Kind(0xE1, 0xE3, 0xC2);

    public static Kind of(int value) {
      return new Kind(value, value, value);
    }
  }

  private final WordCopier copier = new WordCopier();
  private final long[] words = new long[CHUNKS * WORDS_PER_CHUNK];
  private final long[] packed = new long[words.length];
  private int chunkCount;

  /**
   * Starts a window at {@code from}, and returns its number of chunks. The last window of a text
   * takes in the byte at {@code to}, so {@link TextInput#PADDING} must follow that.
   */
  public int load(byte[] bytes, int from, int to) {
    chunkCount = Math.min(CHUNKS, (to - from) / Long.SIZE + 1);
    copier.copy(bytes, from, words, chunkCount * WORDS_PER_CHUNK);
    return chunkCount;
  }

  /** Sets an element of {@code bits} for each chunk of the window. */
  public void mark(Kind kind, long[] bits) {
    pack(
        words,
        packed,
        chunkCount * WORDS_PER_CHUNK,
        kind.first() < 0x80 ? TOP : 0,
        EightBytes.repeat(0x80 - (kind.first() & 0x7F)),
        EightBytes.repeat(0x7F - (kind.last() & 0x7F)),
        EightBytes.repeat(kind.other() & 0x7F));
    join(packed, bits, chunkCount);
  }

  /** The bits of those bytes of the chunk at {@code at} that lie from {@code to} on. */
  public static long past(int at, int to) {
    return to - at < Long.SIZE ? -1L << (to - at) : 0;
  }

  /**
   * Appends the places of a chunk's marks to a list of {@code count}, and returns its new size. The
   * list needs room for 72 more.
   */
  public static int list(long marks, int at, int[] places, int count) {
    long rest = marks;
    int next = count;
    do {
      for (int step = 0; step < LISTED_AT_ONCE; step++) {
        places[next + step] = at + Long.numberOfTrailingZeros(rest);
        rest &= rest - 1;
      }
      next += LISTED_AT_ONCE;
    } while (rest != 0);
    return count + Long.bitCount(marks);
  }

  /**
   * Makes each word eight bits. Adding to a seven-bit byte carries into its top bit or does not.
   */
  private static void pack(
      long[] words, long[] packed, int count, long half, long toFirst, long pastLast, long other) {
    for (int index = 0; index < count; index++) {
      long word = words[index];
      long low = word & LOW;
      long matches = ((low + toFirst) ^ (low + pastLast)) | ~((low ^ other) + LOW);
      long marks = matches & (word ^ half) & TOP;
      marks |= marks << 7;
      marks |= marks << 14;
      packed[index] = (marks | marks << 28) >>> 56;
    }
  }

  private static void join(long[] packed, long[] bits, int count) {
    for (int chunk = 0; chunk < count; chunk++) {
      int at = chunk * WORDS_PER_CHUNK;
      bits[chunk] =
          packed[at]
              | packed[at + 1] << 8
              | packed[at + 2] << 16
              | packed[at + 3] << 24
              | packed[at + 4] << 32
              | packed[at + 5] << 40
              | packed[at + 6] << 48
              | packed[at + 7] << 56;
    }
  }
}
