package io.mrspec.core.record;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Looks at eight bytes at a time. A word is little-endian, so the first byte is the lowest. A set
 * of marks has the top bit of each matching byte on, and every other bit off.
 */
public final class EightBytes {
  /** The top bit of every byte. */
  public static final long TOP_BITS = 0x8080808080808080L;

  private static final long LOW_BITS = ~TOP_BITS;
  private static final long ONES = 0x0101010101010101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private EightBytes() {}

  /** The eight bytes from {@code at}, all of which must lie in the array. */
  public static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  /** The first eight bytes of {@code [from, to)}, with zeros for those that it lacks. */
  public static long word(byte[] bytes, int from, int to) {
    if (from > bytes.length - Long.BYTES) {
      return wordAtArrayEnd(bytes, from, to);
    }
    return word(bytes, from) & firstBytes(to - from);
  }

  /** Stores a word's eight bytes from {@code at}. */
  public static void put(byte[] bytes, int at, long word) {
    WORDS.set(bytes, at, word);
  }

  /** A mask of the first {@code count} bytes: none if it is negative, and eight at most. */
  public static long firstBytes(int count) {
    // Two half shifts, since Java takes a shift by 64 as one by 0. No branch: lengths are random.
    int half = Math.max(0, Math.min(count, Long.BYTES)) * 4;
    return ~(-1L << half << half);
  }

  /** A word with the value in every byte. */
  public static long repeat(int value) {
    return (value & 0xFFL) * ONES;
  }

  /** Marks the bytes in which two words agree. */
  public static long marksEqual(long word, long other) {
    long difference = word ^ other;
    return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
  }

  /** Marks the bytes whose unsigned value is under {@code limit}, which is at most 128. */
  public static long marksBelow(long word, int limit) {
    return ~(((word & LOW_BITS) + repeat(0x80 - limit)) | word) & TOP_BITS;
  }

  /** Marks the ASCII digits. */
  public static long marksDigits(long word) {
    return marksBelow(word ^ repeat('0'), 10);
  }

  /** The index of the first marked byte, or 8 if there is none. */
  public static int firstMark(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** Packs marks into eight bits, the first byte's lowest. */
  public static long packMarks(long marks) {
    return (marks * 0x0002040810204081L) >>> 56;
  }

  private static long wordAtArrayEnd(byte[] bytes, int from, int to) {
    long word = 0;
    for (int at = to - 1; at >= from; at--) {
      word = word << 8 | (bytes[at] & 0xFF);
    }
    return word;
  }
}
