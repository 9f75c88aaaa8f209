package io.mrspec.core.record;

import io.mrspec.core.internal.bytes.EightBytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;

/**
 * Writes decimals as short runs of bytes whose unsigned order is the numbers' order. Equal numbers
 * give equal bytes, and none is a prefix of another, so more may follow in an {@link OrderedKey}.
 *
 * <pre>
 * [sign and n: 1 byte][2 * floor + (1 if a fraction follows): n bytes, big-endian][fraction]
 * fraction: for each two decimals, one byte: 2 * their value + (1 if more follow)
 * </pre>
 *
 * The first byte is in 80..BF, so it starts no UTF-8 text. A floor may have 70 digits.
 */
public final class OrderedDecimals {
  /** Plus n for a floor from zero on; its bits are flipped within 80..BF for a negative one. */
  private static final int POSITIVE = 0xA0;

  private static final int SIGN_AND_LENGTH_BITS = 0x3F;
  private static final int LENGTH_BITS = 0x1F;
  private static final int PAIR = 100;

  private OrderedDecimals() {}

  /** Whether a byte could be the first of a number. */
  public static boolean startsNumber(byte first) {
    return first < (byte) 0xC0;
  }

  public static void append(Decimal number, Bytes out) {
    if (!number.isCompact()) {
      appendLarge(number.toBigDecimal(), out);
    } else if (number.scale() == 0) {
      appendWhole(number.unscaled(), out);
    } else {
      appendWithFraction(number.unscaled(), number.scale(), out);
    }
  }

  /** The same for a whole number of 18 digits at most. */
  public static void appendWhole(long number, Bytes out) {
    appendDoubledFloor(2 * number, out);
  }

  /** Where the number that starts at {@code from} ends. */
  public static int end(byte[] bytes, int from) {
    int last = from + floorLength(bytes[from]);
    while ((bytes[last] & 1) != 0) {
      last++;
    }
    return last + 1;
  }

  /** Reads the number that starts at {@code from}, and returns where it ends. */
  public static int read(byte[] bytes, int from, Decimal into) {
    int length = floorLength(bytes[from]);
    int fraction = from + 1 + length;
    int end = end(bytes, from);
    // A byte holds less than three digits of the floor, or two of the fraction.
    if (3 * length + 2 * (end - fraction) > Decimal.MAX_SCALE) {
      into.set(readLarge(bytes, from, fraction, end));
      return end;
    }
    long word = Long.reverseBytes(EightBytes.word(bytes, from + 1, fraction));
    int bits = Byte.SIZE * length;
    long value = (word >>> (Long.SIZE - bits) | (long) sign(bytes[from]) << bits) >> 1;
    for (int at = fraction; at < end; at++) {
      value = value * PAIR + pair(bytes[at]);
    }
    into.set(value, 2 * (end - fraction));
    return end;
  }

  private static void appendDoubledFloor(long doubled, Bytes out) {
    int sign = (int) (doubled >> 63);
    int length = Long.BYTES - (Long.numberOfLeadingZeros((doubled ^ sign) | 1) >>> 3);
    out.append(firstByte(sign, length)).appendBigEndian(doubled, length);
  }

  private static void appendWithFraction(long unscaled, int scale, Bytes out) {
    long one = Decimal.powerOfTen(scale);
    long quotient = unscaled / one;
    long floor = quotient + ((unscaled - quotient * one) >> 63);
    long rest = (unscaled - floor * one) * ((scale & 1) == 0 ? 1 : 10);
    appendDoubledFloor(2 * floor + Long.signum(rest), out);
    int pairs = rest == 0 ? 0 : (scale + 1) / 2;
    for (; pairs > 0 && rest % PAIR == 0; pairs--) {
      rest /= PAIR;
    }
    // From the last pair back, since dividing by a constant is cheap.
    byte[] target = out.reserve(pairs);
    for (int pair = pairs - 1, more = 0; pair >= 0; pair--, more = 1, rest /= PAIR) {
      target[out.to() + pair] = (byte) (2 * (rest % PAIR) + more);
    }
    out.setLength(out.length() + pairs);
  }

  private static void appendLarge(BigDecimal number, Bytes out) {
    BigDecimal floor = number.setScale(0, RoundingMode.FLOOR);
    BigDecimal rest = number.subtract(floor);
    BigInteger doubled = floor.toBigInteger().shiftLeft(1).add(BigInteger.valueOf(rest.signum()));
    int length = Math.max(1, (doubled.bitLength() + 7) / Byte.SIZE);
    if (length > LENGTH_BITS) {
      throw new ArithmeticException(
          "a number in a key or a row can have 70 digits before its point, but one has "
              + floor.precision());
    }
    byte[] signed = doubled.toByteArray();
    out.append(firstByte(doubled.signum() >> 1, length));
    out.append(signed, signed.length - length, signed.length);
    while (rest.signum() != 0) {
      BigDecimal shifted = rest.movePointRight(2);
      rest = shifted.subtract(BigDecimal.valueOf(shifted.intValue()));
      out.append(2 * shifted.intValue() + rest.signum());
    }
  }

  private static BigDecimal readLarge(byte[] bytes, int from, int fraction, int end) {
    byte[] signed = Arrays.copyOfRange(bytes, from, fraction);
    signed[0] = (byte) sign(bytes[from]);
    BigInteger value = new BigInteger(signed).shiftRight(1);
    for (int at = fraction; at < end; at++) {
      value = value.multiply(BigInteger.valueOf(PAIR)).add(BigInteger.valueOf(pair(bytes[at])));
    }
    return new BigDecimal(value, 2 * (end - fraction));
  }

  private static int firstByte(int sign, int length) {
    return (POSITIVE + length) ^ (sign & SIGN_AND_LENGTH_BITS);
  }

  /** -1 for a negative number, else 0. */
  private static int sign(byte first) {
    return ((first & 0xFF) - POSITIVE) >> 31;
  }

  private static int floorLength(byte first) {
    return (first ^ sign(first)) & LENGTH_BITS;
  }

  private static int pair(byte encoded) {
    return (encoded & 0xFF) >>> 1;
  }
}
