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
  private static final long LOW_HALF = 0xFFFFFFFFL;

  /** Multiplying by it moves the top bits of all bytes into the last. */
  private static final long GATHER_TOPS = 0x0002040810204081L;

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
  private final long[] otherPacked = new long[words.length];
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
    pack(kind, packed);
    for (int chunk = 0; chunk < chunkCount; chunk++) {
      int at = chunk * WORDS_PER_CHUNK;
      bits[chunk] = joinFour(packed, at) | joinFour(packed, at + 4) << Integer.SIZE;
    }
  }

  /** The same for two kinds, which costs less than one after the other. */
  public void mark(Kind kind, long[] bits, Kind other, long[] otherBits) {
    pack(kind, packed);
    pack(other, otherPacked);
    pair(packed, otherPacked, chunkCount * WORDS_PER_CHUNK);
    for (int chunk = 0; chunk < chunkCount; chunk++) {
      long first = joinFour(packed, chunk * WORDS_PER_CHUNK);
      long second = joinFour(packed, chunk * WORDS_PER_CHUNK + 4);
      bits[chunk] = (first & LOW_HALF) | second << Integer.SIZE;
      otherBits[chunk] = first >>> Integer.SIZE | (second & ~LOW_HALF);
    }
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
      rest = listFour(listFour(rest, at, places, next), at, places, next + 4);
      rest = listFour(rest, at, places, next + 8);
      next += LISTED_AT_ONCE;
    } while (rest != 0);
    return count + Long.bitCount(marks);
  }

  /**
   * The same for the chunks {@code [first, end)}, of which the first starts {@code at}. Each takes
   * as many steps as the fullest needs, so that no loop's end is a surprise.
   */
  public static int listAll(
      long[] marks, int first, int end, int fullest, int at, int[] places, int count) {
    int size = count;
    for (int chunk = first, start = at; chunk < end; chunk++, start += Long.SIZE) {
      long rest = listFour(listFour(marks[chunk], start, places, size), start, places, size + 4);
      for (long listed = 8; listed < fullest; listed += 4) {
        rest = listFour(rest, start, places, size + (int) listed);
      }
      size += Long.bitCount(marks[chunk]);
    }
    return size;
  }

  /** Returns the marks that are left. */
  private static long listFour(long marks, int at, int[] places, int next) {
    long rest = marks;
    for (int step = 0; step < 4; step++) {
      places[next + step] = at + Long.numberOfTrailingZeros(rest);
      rest &= rest - 1;
    }
    return rest;
  }

  private void pack(Kind kind, long[] into) {
    pack(
        words,
        into,
        chunkCount * WORDS_PER_CHUNK,
        kind.first() < 0x80 ? TOP : 0,
        EightBytes.repeat(0x80 - (kind.first() & 0x7F)),
        EightBytes.repeat(0x7F - (kind.last() & 0x7F)),
        EightBytes.repeat(kind.other() & 0x7F));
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
      packed[index] = ((matches & (word ^ half) & TOP) * GATHER_TOPS) >>> 56;
    }
  }

  private static void pair(long[] packed, long[] others, int count) {
    for (int index = 0; index < count; index++) {
      packed[index] |= others[index] << Integer.SIZE;
    }
  }

  private static long joinFour(long[] packed, int at) {
    return packed[at] | packed[at + 1] << 8 | packed[at + 2] << 16 | packed[at + 3] << 24;
  }
}
