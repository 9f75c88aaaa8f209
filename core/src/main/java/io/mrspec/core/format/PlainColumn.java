package io.mrspec.core.format;

import static io.mrspec.core.format.PlainNumbers.GROUP_DIGITS;
import static io.mrspec.core.format.PlainNumbers.ZEROS;
import static io.mrspec.core.format.PlainNumbers.bytesAfter;
import static io.mrspec.core.format.PlainNumbers.closeUp;
import static io.mrspec.core.format.PlainNumbers.joined;
import static io.mrspec.core.format.PlainNumbers.nonDigits;
import static io.mrspec.core.format.PlainNumbers.signOf;
import static io.mrspec.core.format.PlainNumbers.wholeBytes;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.row.Batch;

/**
 * Reads many {@link PlainNumbers} of up to sixteen bytes. The JIT compiler turns a loop into vector
 * instructions only if it is short and has no branch, so each step is a loop of its own.
 */
final class PlainColumn {
  private static final long LAST_BYTE = 0xFFL << 56;
  private static final long[] NO_SIGNS = new long[Batch.CAPACITY];
  private static final long SEVEN_DIGITS = 10_000_000;

  private final long[] signs = new long[Batch.CAPACITY];
  private final long[] scales = new long[Batch.CAPACITY];
  private final long[] heads = new long[Batch.CAPACITY];
  private final long[] headScales = new long[Batch.CAPACITY];
  private final long[] factors = new long[Batch.CAPACITY];

  /**
   * Gives what {@code plain} would, but {@link Packed#MISSING} for an empty text. True only if each
   * is a number.
   */
  boolean readAll(
      PlainNumbers plain, byte[] bytes, int[] from, int[] to, int count, long[] numbers) {
    boolean areRead = read(plain, bytes, from, to, count, numbers);
    for (int row = 0; !areRead && row < count; row++) {
      if (numbers[row] == Packed.NONE) {
        numbers[row] =
            from[row] == to[row] ? Packed.MISSING : plain.read(bytes, from[row], to[row]);
      }
    }
    return areRead;
  }

  /** False if it gives {@link Packed#NONE} for some, where {@code plain} itself may know better. */
  boolean read(PlainNumbers plain, byte[] bytes, int[] from, int[] to, int count, long[] numbers) {
    long marks = EightBytes.repeat(plain.usualMark()) ^ ZEROS;
    long doubtful = plain.doubtsGroups() ? LAST_BYTE >>> (Byte.SIZE * GROUP_DIGITS) : 0;
    boolean isWide = isAnyWide(from, to, count);
    if (isWide) {
      loadHalves(bytes, from, to, count, heads, numbers, signs);
    } else {
      load(bytes, from, to, count, numbers, signs);
    }
    if (plain.doubtsZeros) {
      spoilLeadingZeros(signs, count, numbers);
    }
    findSigns(signs, count);
    long[] signsInWords = isWide ? NO_SIGNS : signs;
    findScales(numbers, signsInWords, count, marks, doubtful | LAST_BYTE, scales);
    if (isWide) {
      findScales(heads, NO_SIGNS, count, marks, 0, headScales);
      joinScales(heads, headScales, count, scales, factors);
      keepDigits(heads, NO_SIGNS, count);
      joinDigits(heads, count);
    }
    keepDigits(numbers, signsInWords, count);
    joinDigits(numbers, count);
    if (isWide) {
      addHeads(heads, factors, count, numbers);
    }
    pack(numbers, signs, scales, count);
    return areAllSound(scales, count);
  }

  private static boolean isAnyWide(int[] from, int[] to, int count) {
    int room = 0;
    for (int index = 0; index < count; index++) {
      room |= Long.BYTES + from[index] - to[index];
    }
    return room < 0;
  }

  /** Puts each text at the end of a word. One that is empty ends in no digit. */
  private static void load(
      byte[] bytes, int[] from, int[] to, int count, long[] words, long[] starts) {
    for (int index = 0; index < count; index++) {
      long word = EightBytes.word(bytes, from[index]);
      int length = to[index] - from[index];
      words[index] = (word ^ ZEROS) << (-Byte.SIZE * length) | (length - 1) >> 31;
      starts[index] = word;
    }
  }

  /** The same for each text's last eight bytes, and for its head: those before, less a sign. */
  private static void loadHalves(
      byte[] bytes, int[] from, int[] to, int count, long[] heads, long[] words, long[] starts) {
    for (int index = 0; index < count; index++) {
      long start = EightBytes.word(bytes, from[index]);
      int first = from[index] - (int) signOf(start);
      int length = to[index] - first;
      int headLength = Math.max(0, length - Long.BYTES);
      long head = (EightBytes.word(bytes, first) ^ ZEROS) << (-Byte.SIZE * headLength);
      long rest = EightBytes.word(bytes, first + headLength) ^ ZEROS;
      int misfit = ((length - 1) | (2 * Long.BYTES - length)) >> 31;
      heads[index] = head & (-headLength >> 31);
      words[index] = rest << (Byte.SIZE * (headLength - length)) | misfit;
      starts[index] = start;
    }
  }

  private static void spoilLeadingZeros(long[] starts, int count, long[] words) {
    for (int index = 0; index < count; index++) {
      long start = starts[index];
      words[index] |= PlainNumbers.leadingZeroOf(start ^ ((start ^ start >>> 8) & signOf(start)));
    }
  }

  private static void findSigns(long[] starts, int count) {
    for (int index = 0; index < count; index++) {
      starts[index] = signOf(starts[index]);
    }
  }

  /** A text that is no plain number, or has its mark in a barred byte, gets {@link Packed#NONE}. */
  private static void findScales(
      long[] words, long[] signs, int count, long marks, long barred, long[] scales) {
    for (int index = 0; index < count; index++) {
      long signAndMark = nonDigits(words[index]);
      long mark = signAndMark & (signAndMark + signs[index]);
      long faults =
          (signAndMark & barred & LAST_BYTE)
              | (mark & (barred | (mark - 1)))
              | ((words[index] ^ marks) & wholeBytes(mark));
      scales[index] = (bytesAfter(mark) + Packed.WHOLE) | ((faults | -faults) >> 63);
    }
  }

  /** Only one of the halves may have a mark, which leaves that half seven digits. */
  private static void joinScales(
      long[] heads, long[] headScales, int count, long[] scales, long[] factors) {
    for (int index = 0; index < count; index++) {
      long headMarks = nonDigits(heads[index]);
      long inHead = (headMarks | -headMarks) >> 63;
      long inRest = (Packed.WHOLE - scales[index]) >> 63;
      long faults = (inHead & inRest) | (headScales[index] | scales[index]) >> 63;
      scales[index] = (scales[index] + (inHead & (headScales[index] + Long.BYTES - 1))) | faults;
      factors[index] = SEVEN_DIGITS + (9 * SEVEN_DIGITS & ~inRest);
    }
  }

  private static void keepDigits(long[] words, long[] signs, int count) {
    for (int index = 0; index < count; index++) {
      long signAndMark = nonDigits(words[index]);
      words[index] =
          closeUp(
              words[index] & ~wholeBytes(signAndMark), signAndMark & (signAndMark + signs[index]));
    }
  }

  private static void joinDigits(long[] words, int count) {
    for (int index = 0; index < count; index++) {
      words[index] = joined(words[index]);
    }
  }

  private static void addHeads(long[] heads, long[] factors, int count, long[] values) {
    for (int index = 0; index < count; index++) {
      values[index] += heads[index] * factors[index];
    }
  }

  private static void pack(long[] values, long[] signs, long[] scales, int count) {
    for (int index = 0; index < count; index++) {
      values[index] =
          ((values[index] ^ signs[index]) - signs[index]) << Packed.TAG_BITS | scales[index];
    }
  }

  private static boolean areAllSound(long[] scales, int count) {
    long any = 0;
    for (int index = 0; index < count; index++) {
      any |= scales[index];
    }
    return any >= 0;
  }
}
