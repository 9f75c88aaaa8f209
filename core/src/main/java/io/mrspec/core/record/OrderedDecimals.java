package io.mrspec.core.record;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.internal.bytes.EightDigits;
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
  /** So many bytes may be overwritten for a compact number, whatever its length. */
  public static final int ROOM = 32;

  /** Plus n for a floor from zero on; its bits are flipped within 80..BF for a negative one. */
  private static final int POSITIVE = 0xA0;

  private static final int SIGN_AND_LENGTH_BITS = 0x3F;
  private static final int LENGTH_BITS = 0x1F;
  private static final int PAIR = 100;
  private static final int EIGHT = 8;

  private OrderedDecimals() {}

  /** Whether a byte could be the first of a number. */
  public static boolean startsNumber(byte first) {
    return first < (byte) 0xC0;
  }

  public static void append(Decimal number, Bytes out) {
    if (number.isCompact()) {
      out.setLength(put(number.unscaled(), number.scale(), out.reserve(ROOM), out.to()));
    } else {
      appendLarge(number.toBigDecimal(), out);
    }
  }

  /** The same for a whole number of 18 digits at most. */
  public static void appendWhole(long number, Bytes out) {
    out.setLength(putWhole(number, out.reserve(ROOM), out.to()));
  }

  /** Writes such a number into an array that has {@link #ROOM}, and returns where it ends. */
  public static int putWhole(long number, byte[] target, int at) {
    return putDoubledFloor(2 * number, target, at);
  }

  /** The same for a compact {@link Decimal}'s parts. */
  public static int put(long unscaled, int scale, byte[] target, int at) {
    long floor = Decimal.floorOf(unscaled, scale);
    long rest = unscaled - floor * Decimal.powerOfTen(scale);
    int end = putDoubledFloor(2 * floor + (-rest >>> 63), target, at);
    return scale <= EIGHT
        ? putPairs(rest * Decimal.powerOfTen(EIGHT - scale), false, target, end)
        : putLongFraction(rest, scale, target, end);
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
    // Two bytes hold less than five digits of the floor, and one holds two of the fraction.
    if ((5 * length + 1) / 2 + 2 * (end - fraction) > Decimal.MAX_SCALE) {
      into.set(readLarge(bytes, from, fraction, end));
      return end;
    }
    long word = Long.reverseBytes(EightBytes.word(bytes, from + 1, fraction));
    int bits = Byte.SIZE * length;
    long value = (word >>> (Long.SIZE - bits) | (long) sign(bytes[from]) << bits) >> 1;
    // A long, so that the compiler makes no more of this short loop than it is.
    for (long at = fraction; at < end; at++) {
      value = value * PAIR + pair(bytes[(int) at]);
    }
    into.set(value, 2 * (end - fraction));
    return end;
  }

  private static int putDoubledFloor(long doubled, byte[] target, int at) {
    int sign = (int) (doubled >> 63);
    int length = Long.BYTES - (Long.numberOfLeadingZeros((doubled ^ sign) | 1) >>> 3);
    target[at] = (byte) firstByte(sign, length);
    EightBytes.put(target, at + 1, Long.reverseBytes(doubled << (-Byte.SIZE * length)));
    return at + 1 + length;
  }

  /** Writes eight decimals, less the zeros at their end unless more follow. */
  private static int putPairs(long decimals, boolean goesOn, byte[] target, int at) {
    long spread = EightDigits.pairsOf(decimals);
    long twos = (spread | spread >>> 8) & 0x0000FFFF0000FFFFL;
    long pairs = (twos | twos >>> 16) & 0xFFFFFFFFL;
    int count = goesOn ? EIGHT / 2 : Long.BYTES - (Long.numberOfLeadingZeros(pairs) >>> 3);
    long more = 0x01010101L >>> (goesOn ? 0 : Byte.SIZE * (EIGHT / 2 + 1 - count));
    EightBytes.put(target, at, 2 * pairs + more);
    return at + count;
  }

  private static int putLongFraction(long fraction, int scale, byte[] target, int at) {
    if (scale <= EIGHT) {
      return putPairs(fraction * Decimal.powerOfTen(EIGHT - scale), false, target, at);
    }
    long unit = Decimal.powerOfTen(scale - EIGHT);
    long rest = fraction % unit;
    int end = putPairs(fraction / unit, rest != 0, target, at);
    return putLongFraction(rest, scale - EIGHT, target, end);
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
