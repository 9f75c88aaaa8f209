package io.mrspec.core.internal.batch;

import io.mrspec.core.record.Bytes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Prints a finite double as the nearest decimal, with as few digits as read back as it. Java's own
 * digits are slow to get, and differ between its versions.
 */
final class ShortestDigits {
  private static final int FRACTION_BITS = 52;
  private static final long HIDDEN_BIT = 1L << FRACTION_BITS;

  /** No two decimals of so many digits are the same double, unless that is subnormal. */
  private static final int DISTINCT_DIGITS = 15;

  private static final int MOST_DIGITS = 17;
  private static final long[] POWERS_OF_FIVE = new long[27];

  static {
    POWERS_OF_FIVE[0] = 1;
    for (int exponent = 1; exponent < POWERS_OF_FIVE.length; exponent++) {
      POWERS_OF_FIVE[exponent] = 5 * POWERS_OF_FIVE[exponent - 1];
    }
  }

  private ShortestDigits() {}

  static void print(double value, Bytes out) {
    if (value == (long) value && Math.abs(value) <= HIDDEN_BIT) {
      out.appendDecimal((long) value);
    } else if (!printUsual(Math.abs(value), value < 0 ? out.append('-') : out)) {
      out.append(shortest(Math.abs(value)).stripTrailingZeros().toPlainString());
    }
  }

  /**
   * The value is {@code mantissa * 2^(exponent - 52)}, so at a scale its digits are {@code mantissa
   * * 5^scale >> shift}, which 128 bits hold. False, with nothing printed, where they do not.
   */
  private static boolean printUsual(double value, Bytes out) {
    int exponent = Math.getExponent(value);
    long mantissa = (Double.doubleToRawLongBits(value) & (HIDDEN_BIT - 1)) | HIDDEN_BIT;
    // 1233 / 4096 is the logarithm of 2. The first scale gives 14 or 15 digits.
    for (int scale = DISTINCT_DIGITS - 1 - (((exponent + 1) * 1233) >> 12); ; scale++) {
      int shift = FRACTION_BITS - exponent - scale;
      if (scale < 0 || scale >= POWERS_OF_FIVE.length || shift < 1 || shift > Long.SIZE - 2) {
        return false;
      }
      long five = POWERS_OF_FIVE[scale];
      long low = mantissa * five;
      long digits = Math.multiplyHigh(mantissa, five) << (Long.SIZE - shift) | low >>> shift;
      long rest = low & ((1L << shift) - 1);
      boolean roundsUp = rest + (digits & 1) > 1L << (shift - 1);
      // The next double is 5^scale away, but below a power of two only half as far.
      long reach = !roundsUp && mantissa == HIDDEN_BIT ? five / 4 : five / 2;
      if ((roundsUp ? (1L << shift) - rest : rest) <= reach) {
        printScaled(roundsUp ? digits + 1 : digits, scale, out);
        return true;
      }
    }
  }

  private static void printScaled(long digits, int scale, Bytes out) {
    int start = out.to();
    int length = out.appendDecimal(digits).to() - start;
    int inserted = Math.max(1, scale - length + 2);
    int point = start + Math.max(1, length - scale);
    int moved = Math.min(length, scale);
    byte[] text = out.reserve(inserted);
    int end = start + length + inserted;
    System.arraycopy(text, start + length - moved, text, end - moved, moved);
    for (int at = start + length - moved; at < end - moved; at++) {
      text[at] = '0';
    }
    text[point] = '.';
    while (text[end - 1] == '0') {
      end--;
    }
    out.setLength(text[end - 1] == '.' ? end - 1 : end);
  }

  private static BigDecimal shortest(double value) {
    BigDecimal exact = new BigDecimal(value);
    for (int digits = value < Double.MIN_NORMAL ? 1 : DISTINCT_DIGITS; ; digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (digits == MOST_DIGITS || Double.parseDouble(rounded.toString()) == value) {
        return rounded;
      }
    }
  }
}
