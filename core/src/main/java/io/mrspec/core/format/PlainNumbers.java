package io.mrspec.core.format;

import static io.mrspec.core.internal.batch.Packed.NONE;
import static io.mrspec.core.internal.batch.Packed.TAG_BITS;
import static io.mrspec.core.internal.batch.Packed.tag;
import static io.mrspec.core.internal.batch.Packed.unscaled;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Decimal;

/**
 * The fast way to read numbers, eight bytes at a time: a minus sign, up to 17 digits, and one
 * decimal mark that leaves no doubt. A result is {@link Packed}, or for any other text, which may
 * still be a number, {@link Packed#NONE}.
 */
final class PlainNumbers {
  static final int GROUP_DIGITS = 3;
  static final long ZEROS = EightBytes.repeat('0');

  private static final long BYTE_NUMBERS = 0x0706050403020100L;
  private static final long LIMIT = 100_000_000_000_000_000L;
  private final byte oneMark;
  private final byte otherMark;

  /** The mark that is known to start a fraction even before three digits; else 0. */
  private int sureMark;

  /** The mark that was last met, which is the one that {@link PlainColumn} knows. */
  private byte usualMark;

  private boolean hasMetComma;

  /** Whether a number with a leading zero is not plain. */
  boolean doubtsZeros;

  PlainNumbers(DecimalMark decimal) {
    oneMark = (byte) (decimal == DecimalMark.COMMA ? ',' : '.');
    otherMark = (byte) (decimal == DecimalMark.POINT ? '.' : ',');
    usualMark = oneMark;
    hasMetComma = usualMark == ',';
  }

  void trust(int mark) {
    sureMark = mark;
  }

  /**
   * The number in {@code [start, to)}, or {@link Packed#NONE}. Eight bytes must be readable after
   * it.
   */
  long read(byte[] bytes, int start, int to) {
    int sign = (int) signOf(bytes[start]);
    int from = start - sign;
    long piece = pieces(bytes, from, to);
    if (piece == NONE || (doubtsZeros && leadingZeroOf(EightBytes.word(bytes, from)) != 0)) {
      return NONE;
    }
    long number = ((unscaled(piece) ^ sign) - sign) << TAG_BITS;
    int fromMark = tag(piece);
    if (fromMark == 0) {
      return number | Packed.WHOLE;
    }
    if (!startsFraction(bytes[to - fromMark], fromMark - 1)) {
      return NONE;
    }
    usualMark = bytes[to - fromMark];
    hasMetComma |= usualMark == ',';
    return number | fromMark;
  }

  /** Whether any number that it or a {@link PlainColumn} has read may have had a decimal comma. */
  boolean hasMetComma() {
    return hasMetComma;
  }

  byte usualMark() {
    return usualMark;
  }

  /** Whether the usual mark before three digits may be one of thousands. */
  boolean doubtsGroups() {
    return usualMark != sureMark;
  }

  /** -1 if the lowest byte is a minus sign, else 0. No branch, since signs are random. */
  static long signOf(long start) {
    return (((start & 0xFF) ^ '-') - 1) >> 63;
  }

  /** -1 if the lowest two bytes are a zero and a digit, else 0. */
  static long leadingZeroOf(long start) {
    return ((((start ^ ZEROS) & 0xF0FF) | ((start + 0x0600) & 0x4000)) - 1) >> 63;
  }

  private boolean startsFraction(byte mark, int scale) {
    return (mark == oneMark || mark == otherMark)
        && scale > 0
        && (scale != GROUP_DIGITS || mark == sureMark);
  }

  /**
   * Reads one to eight bytes, of which one may be no digit and is then taken for the mark. Its tag
   * is the number of bytes from the mark on, and so 0 if there is none.
   */
  private static long piece(byte[] bytes, int from, int to) {
    long word = (EightBytes.word(bytes, from) ^ ZEROS) << (Byte.SIZE * (from - to));
    long others = nonDigits(word);
    if (others == 0) {
      return joined(word) << TAG_BITS;
    }
    if ((others & (others - 1)) != 0) {
      return NONE;
    }
    return joined(closeUp(word & ~wholeBytes(others), others)) << TAG_BITS
        | (bytesAfter(others) + 1);
  }

  /** The same for a text of any length. */
  private static long pieces(byte[] bytes, int from, int to) {
    if (from >= to || to - from > Decimal.MAX_SCALE + 1) {
      return NONE;
    }
    long total = 0;
    int fromMark = 0;
    for (int at = from, end = from + (to - from - 1) % Long.BYTES + 1;
        at < to;
        at = end, end += Long.BYTES) {
      long piece = piece(bytes, at, end);
      boolean hasMark = tag(piece) != 0;
      if (piece == NONE || (hasMark && fromMark != 0)) {
        return NONE;
      }
      fromMark = hasMark ? tag(piece) + to - end : fromMark;
      total = total * Decimal.powerOfTen(hasMark ? Long.BYTES - 1 : Long.BYTES) + unscaled(piece);
    }
    // Nineteen digits may pass the sign bit, but can't wrap around.
    return total >= 0 && total < LIMIT ? total << TAG_BITS | fromMark : NONE;
  }

  /** Marks the bytes above 9. */
  static long nonDigits(long word) {
    return EightBytes.marksFrom(word, 10);
  }

  /** All the bits of the marked bytes. */
  static long wholeBytes(long marks) {
    return (marks << 1) - (marks >>> 7);
  }

  /** Moves the digits before a mark, if there is one, into its empty byte. */
  static long closeUp(long digits, long mark) {

    long before = (mark - 1) & ((mark | -mark) >> 63);
    return (digits & before) << Byte.SIZE | (digits & ~before);
  }

  /** How many bytes follow a mark; 0 if there is none. */
  static long bytesAfter(long mark) {
    return ((mark >>> 7) * BYTE_NUMBERS) >>> 56;
  }

  /** Joins neighbouring digits in all lanes at once: 1+1, 2+2, then 4+4. */
  static long joined(long digits) {
    long twos = ((digits * (10 << 8 | 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((twos * (100 << 16 | 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * (10_000L << 32 | 1)) >>> 32;
  }
}
