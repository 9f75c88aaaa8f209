package io.mrspec.core.internal.bytes;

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

  /** Longer than it need be, so that a mask on the index spares the bounds check. */
  private static final long[] FIRST_BYTES = new long[0x10];

  static {
    for (int count = 1; count <= Long.BYTES; count++) {
      FIRST_BYTES[count] = -1L >>> (Long.SIZE - Byte.SIZE * count);
    }
  }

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
    // No branch: lengths are random.
    return FIRST_BYTES[Math.max(0, Math.min(count, Long.BYTES)) & 0xF];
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
    return marksFrom(word, limit) ^ TOP_BITS;
  }

  /** Marks the other bytes. */
  public static long marksFrom(long word, int limit) {
    return (((word & LOW_BITS) + repeat(0x80 - limit)) | word) & TOP_BITS;
  }

  /** Cheaper than {@link #marksBelow}, but marks after the first may be false. */
  public static long marksFirstBelow(long word, int limit) {
    return (word - repeat(limit)) & ~word & TOP_BITS;
  }

  /** Marks the ASCII digits. */
  public static long marksDigits(long word) {
    return marksBelow(word ^ repeat('0'), 10);
  }

  /** The index of the first marked byte, or 8 if there is none. */
  public static int firstMark(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** The index of the first byte in {@code [from, to)} under a limit, or {@code to}. */
  public static int firstBelow(int limit, byte[] bytes, int from, int to) {
    int at = from;
    // Two words at a time, since whether a short text ends in the first is hard to predict.
    for (; at < to && at <= bytes.length - 2 * Long.BYTES; at += 2 * Long.BYTES) {
      int first = firstMark(marksBelow(word(bytes, at), limit));
      int second = firstMark(marksBelow(word(bytes, at + Long.BYTES), limit));
      int found = at + first + (second & -(first >>> 3));
      if (Math.min(found, to) < at + 2 * Long.BYTES) {
        return Math.min(found, to);
      }
    }
    while (at < to && (bytes[at] & 0xFF) >= limit) {
      at++;
    }
    return at;
  }

  /** Whether no byte in {@code [from, to)} has its top bit set. */
  public static boolean isAscii(byte[] bytes, int from, int to) {
    long seen = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      seen |= word(bytes, at, to);
    }
    return (seen & TOP_BITS) == 0;
  }

  private static long wordAtArrayEnd(byte[] bytes, int from, int to) {
    long word = 0;
    for (int at = to - 1; at >= from; at--) {
      word = word << 8 | (bytes[at] & 0xFF);
    }
    return word;
  }
}
