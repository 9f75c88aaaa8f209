package io.mrspec.core.table;

import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.EightBytes;

/**
 * The fast way to read numbers, eight bytes at a time: a minus sign, up to 17 digits, and one
 * decimal mark that leaves no doubt. A result is packed as {@code [unscaled value][scale: 5 bits]}.
 */
public final class PlainNumbers {
  /** The result for any other text, which may still be a number. */
  public static final long NONE = -1;

  private static final int GROUP_DIGITS = 3;
  private static final long ZEROS = EightBytes.repeat('0');
  private static final long LIMIT = 100_000_000_000_000_000L;
  private static final int SCALE_BITS = 5;
  private static final int SCALE_MASK = (1 << SCALE_BITS) - 1;

  private final byte oneMark;
  private final byte otherMark;

  /** The mark that is known to start a fraction even before three digits; else 0. */
  private int sureMark;

  PlainNumbers(DecimalMark decimal) {
    oneMark = (byte) (decimal == DecimalMark.COMMA ? ',' : '.');
    otherMark = (byte) (decimal == DecimalMark.POINT ? '.' : ',');
  }

  public static long unscaled(long number) {
    return number >> SCALE_BITS;
  }

  /** The number of decimals. That of {@link #NONE} is past any real one. */
  public static int scale(long number) {
    return (int) number & SCALE_MASK;
  }

  void trust(int mark) {
    sureMark = mark;
  }

  /** The number in {@code [start, to)}, or {@link #NONE}. Eight bytes must be readable after it. */
  public long read(byte[] bytes, int start, int to) {
    // -1 after a minus sign, else 0. No branch, since signs are random.
    int sign = (((bytes[start] & 0xFF) ^ '-') - 1) >> 31;
    int from = start - sign;
    long piece =
        from < to && to - from <= Long.BYTES ? piece(bytes, from, to) : pieces(bytes, from, to);
    if (piece == NONE) {
      return NONE;
    }
    long number = ((unscaled(piece) ^ sign) - sign) << SCALE_BITS;
    int fromMark = scale(piece);
    if (fromMark == 0) {
      return number;
    }
    return startsFraction(bytes[to - fromMark], fromMark - 1) ? number | (fromMark - 1) : NONE;
  }

  private boolean startsFraction(byte mark, int scale) {
    return (mark == oneMark || mark == otherMark)
        && scale > 0
        && (scale != GROUP_DIGITS || mark == sureMark);
  }

  /**
   * Reads one to eight bytes, of which one may be no digit and is then taken for the mark. In place
   * of a scale, the result has the number of bytes from the mark on.
   */
  private static long piece(byte[] bytes, int from, int to) {
    long word = (EightBytes.word(bytes, from) ^ ZEROS) << (Byte.SIZE * (from - to));
    long others = ((word + EightBytes.repeat(0x80 - 10)) | word) & EightBytes.TOP_BITS;
    if (others == 0) {
      return valueOf(word) << SCALE_BITS;
    }
    if ((others & (others - 1)) != 0) {
      return NONE;
    }
    long before = (others >>> 7) - 1;
    long closedUp = (word & before) << Byte.SIZE | (word & (~before << Byte.SIZE));
    return valueOf(closedUp) << SCALE_BITS | (Long.BYTES - EightBytes.firstMark(others));
  }

  /** The same for a longer text. */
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
      boolean hasMark = scale(piece) != 0;
      if (piece == NONE || (hasMark && fromMark != 0)) {
        return NONE;
      }
      fromMark = hasMark ? scale(piece) + to - end : fromMark;
      total = total * Decimal.powerOfTen(hasMark ? Long.BYTES - 1 : Long.BYTES) + unscaled(piece);
    }
    // Nineteen digits may pass the sign bit, but can't wrap around.
    return total >= 0 && total < LIMIT ? total << SCALE_BITS | fromMark : NONE;
  }

  /** Joins neighbouring digits in all lanes at once: 1+1, 2+2, then 4+4. */
  private static long valueOf(long digits) {
    long twos = ((digits * (10 << 8 | 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((twos * (100 << 16 | 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * (10_000L << 32 | 1)) >>> 32;
  }
}
