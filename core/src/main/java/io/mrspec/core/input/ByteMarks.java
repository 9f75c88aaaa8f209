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
  private static final long HIGH_NIBBLES = EightBytes.repeat(0xF0);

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
  private final long[] matches = new long[words.length];
  private final long[] otherMatches = new long[words.length];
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
    match(kind, matches);
    for (int chunk = 0; chunk < chunkCount; chunk++) {
      int at = chunk * WORDS_PER_CHUNK;
      bits[chunk] = joinFour(matches, at) >>> 4 | joinFour(matches, at + 4);
    }
    transpose(bits);
  }

  /** The same for two kinds, which costs less than one after the other. */
  public void mark(Kind kind, long[] bits, Kind other, long[] otherBits) {
    match(kind, matches);
    match(other, otherMatches);
    pair(matches, otherMatches, chunkCount * WORDS_PER_CHUNK);
    for (int chunk = 0; chunk < chunkCount; chunk++) {
      long first = joinFour(matches, chunk * WORDS_PER_CHUNK);
      long second = joinFour(matches, chunk * WORDS_PER_CHUNK + 4);
      bits[chunk] = (first & HIGH_NIBBLES) >>> 4 | (second & HIGH_NIBBLES);
      otherBits[chunk] = (first & ~HIGH_NIBBLES) | (second & ~HIGH_NIBBLES) << 4;
    }
    transpose(bits);
    transpose(otherBits);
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

  private void match(Kind kind, long[] into) {
    match(
        words,
        into,
        chunkCount * WORDS_PER_CHUNK,
        kind.first() < 0x80 ? TOP : 0,
        EightBytes.repeat(0x80 - (kind.first() & 0x7F)),
        EightBytes.repeat(0x7F - (kind.last() & 0x7F)),
        EightBytes.repeat(kind.other() & 0x7F));
  }

  /**
   * Sets the top bit of each byte that matches. Adding to seven bits carries into it or does not.
   */
  private static void match(
      long[] words, long[] matches, int count, long half, long toFirst, long pastLast, long other) {
    for (int index = 0; index < count; index++) {
      long word = words[index];
      long low = word & LOW;
      long found = ((low + toFirst) ^ (low + pastLast)) | ~((low ^ other) + LOW);
      matches[index] = found & (word ^ half) & TOP;
    }
  }

  private static void pair(long[] matches, long[] others, int count) {
    for (int index = 0; index < count; index++) {
      matches[index] |= others[index] >>> 4;
    }
  }

  /** Each nibble gets one bit from each of four words. */
  private static long joinFour(long[] matches, int at) {
    return matches[at] >>> 3 | matches[at + 1] >>> 2 | matches[at + 2] >>> 1 | matches[at + 3];
  }

  /**
   * Moves bit i of byte j to bit j of byte i, by swapping ever larger squares. Multiplying could
   * gather the bits, but without AVX-512 no one instruction multiplies a vector of longs.
   */
  private void transpose(long[] bits) {
    swap(bits, chunkCount, 0x00AA00AA00AA00AAL, 7);
    swap(bits, chunkCount, 0x0000CCCC0000CCCCL, 14);
    swap(bits, chunkCount, 0x00000000F0F0F0F0L, 28);
  }

  private static void swap(long[] bits, int count, long lower, int distance) {
    for (int chunk = 0; chunk < count; chunk++) {
      long differences = (bits[chunk] ^ bits[chunk] >>> distance) & lower;
      bits[chunk] ^= differences ^ differences << distance;
    }
  }
}
