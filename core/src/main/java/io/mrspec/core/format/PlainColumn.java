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
 * Reads many {@link PlainNumbers} of up to eight bytes. The JIT compiler turns a loop into vector
 * instructions only if it is short and has no branch, so each step is a loop of its own.
 */
final class PlainColumn {
  private static final long LAST_BYTE = 0xFFL << 56;

  private final long[] signs = new long[Batch.CAPACITY];
  private final long[] scales = new long[Batch.CAPACITY];

  /** Gives what {@code plain} would, but {@link Packed#MISSING} for an empty text. */
  void readAll(PlainNumbers plain, byte[] bytes, int[] from, int[] to, int count, long[] numbers) {
    read(plain, bytes, from, to, count, numbers);
    for (int row = 0; row < count; row++) {
      if (numbers[row] == Packed.NONE) {
        numbers[row] =
            from[row] == to[row] ? Packed.MISSING : plain.read(bytes, from[row], to[row]);
      }
    }
  }

  /** Where it gives {@link Packed#NONE}, {@code plain} itself may know better. */
  void read(PlainNumbers plain, byte[] bytes, int[] from, int[] to, int count, long[] numbers) {
    long marks = EightBytes.repeat(plain.usualMark()) ^ ZEROS;
    long doubtful = plain.doubtsGroups() ? LAST_BYTE >>> (Byte.SIZE * GROUP_DIGITS) : 0;
    load(bytes, from, to, count, numbers, signs);
    if (plain.doubtsZeros) {
      spoilLeadingZeros(signs, count, numbers);
    }
    findSigns(signs, count);
    findScales(numbers, signs, count, marks, doubtful, scales);
    keepDigits(numbers, signs, count);
    joinDigits(numbers, count);
    pack(numbers, signs, scales, count);
  }

  /** Puts each text at the end of a word. One that is empty or too long ends in no digit. */
  private static void load(
      byte[] bytes, int[] from, int[] to, int count, long[] words, long[] starts) {
    for (int index = 0; index < count; index++) {
      long word = EightBytes.word(bytes, from[index]);
      int length = to[index] - from[index];
      words[index] = (word ^ ZEROS) << (-Byte.SIZE * length) | -(long) ((length - 1) >>> 3);
      starts[index] = word;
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

  /** A text that is no plain number gets {@link Packed#NONE}. */
  private static void findScales(
      long[] words, long[] signs, int count, long marks, long doubtful, long[] scales) {
    for (int index = 0; index < count; index++) {
      long signAndMark = nonDigits(words[index]);
      long mark = signAndMark & (signAndMark + signs[index]);
      long faults =
          (signAndMark & LAST_BYTE)
              | (mark & (doubtful | (mark - 1)))
              | ((words[index] ^ marks) & wholeBytes(mark));
      scales[index] = (bytesAfter(mark) + Packed.WHOLE) | ((faults | -faults) >> 63);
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

  private static void pack(long[] values, long[] signs, long[] scales, int count) {
    for (int index = 0; index < count; index++) {
      values[index] =
          ((values[index] ^ signs[index]) - signs[index]) << Packed.TAG_BITS | scales[index];
    }
  }
}
