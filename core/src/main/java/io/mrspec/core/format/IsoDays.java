package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.bytes.EightBytes;
import java.time.LocalDate;

/**
 * The fast way to read {@code 2024-01-31}. Its first eight bytes are one word, which names a month.
 * The months that have been met are remembered, with their first days and their lengths.
 */
final class IsoDays {
  static final int LENGTH = "2024-01-31".length();

  private static final int SLOTS = 1024;
  private static final long DASHES = 0x2D00002D00000000L;
  private static final long DASH_PLACES = 0xFF0000FF00000000L;
  private static final long DIGIT_WEIGHTS =
      (12_000L << 54) + (1_200L << 46) + (120L << 38) + (12L << 30) + (10L << 14) + (1L << 6);
  private static final int LENGTH_BITS = 5;

  private final long[] months = new long[SLOTS];

  /** The day before each month, and in the low bits its length, which is 0 in an unused slot. */
  private final int[] spans = new int[SLOTS];

  /** The {@link Packed} days since 1970 of the ten bytes at a place, or {@link Packed#NONE}. */
  long read(byte[] bytes, int at) {
    long month = EightBytes.word(bytes, at);
    int slot = slotOf(month);
    if (months[slot] != month && !learn(month, slot)) {
      return Packed.NONE;
    }
    int span = spans[slot];
    int ones = bytes[at + 9] - '0';
    int day = 10 * (bytes[at + 8] - '0') + ones;
    int length = span & ((1 << LENGTH_BITS) - 1);
    long faults = (ones | (9 - ones) | (day - 1) | (length - day)) >> 31;
    return (long) ((span >> LENGTH_BITS) + day) << Packed.TAG_BITS | Packed.WHOLE | faults;
  }

  /** The {@link Clock} after a text's first ten bytes: 0 if it ends there. */
  static long microsAfter(byte[] bytes, int from, int to) {
    int end = from + LENGTH;
    if (to <= end) {
      return to == end ? 0 : Clock.NONE;
    }
    return bytes[end] == ' ' || bytes[end] == 'T' ? Clock.micros(bytes, end + 1, to) : Clock.NONE;
  }

  /** One product gives 12 * year + month, so the months of many years have slots of their own. */
  private static int slotOf(long month) {
    return (int) (((month & 0x000F0F000F0F0F0FL) * DIGIT_WEIGHTS) >>> 54);
  }

  private static int yearOf(long word) {
    long pairs = ((word & 0x0F0F0F0F) * (10 << 8 | 1)) >>> 8;
    return (int) (100 * (pairs & 0xFF) + (pairs >>> 16 & 0xFF));
  }

  private static int monthOf(long word) {
    return (int) (10 * (word >>> 40 & 0xF) + (word >>> 48 & 0xF));
  }

  private boolean learn(long word, int slot) {
    int month = monthOf(word);
    if ((word & DASH_PLACES) != DASHES
        || EightBytes.marksDigits(word) != (EightBytes.TOP_BITS & ~DASH_PLACES)
        || yearOf(word) == 0
        || month < 1
        || month > 12) {
      return false;
    }
    LocalDate first = LocalDate.of(yearOf(word), month, 1);
    months[slot] = word;
    spans[slot] = (int) (first.toEpochDay() - 1) << LENGTH_BITS | first.lengthOfMonth();
    return true;
  }
}
