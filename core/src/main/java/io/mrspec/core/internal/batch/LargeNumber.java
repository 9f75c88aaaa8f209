package io.mrspec.core.internal.batch;

import io.mrspec.core.record.Decimal;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * An exact number of any size, to which small ones can be added without making an object. They
 * gather in 128 bits, in units of 1e-18: a sum of floats as pandas prints them soon needs that.
 */
final class LargeNumber {
  /** About what one takes of the heap. */
  static final int BYTES = 128;

  /** One addition changes {@link #high} by less than 2^55. */
  private static final long HIGH_LIMIT = 1L << 62;

  private BigDecimal settled;
  private long high;
  private long low;

  LargeNumber(BigDecimal value) {
    settled = value;
  }

  void set(BigDecimal value) {
    settled = value;
    high = 0;
    low = 0;
  }

  void addSmall(long packed) {
    long unscaled = Packed.unscaled(packed);
    long factor = Decimal.powerOfTen(Decimal.MAX_SCALE - Packed.scale(packed));
    long before = low;
    low += unscaled * factor;
    high += Math.multiplyHigh(unscaled, factor) + (Long.compareUnsigned(low, before) < 0 ? 1 : 0);
    if (Math.abs(high) > HIGH_LIMIT) {
      set(value());
    }
  }

  BigDecimal value() {
    if ((high | low) == 0) {
      return settled;
    }
    // The low word counts as unsigned.
    BigInteger units =
        BigInteger.valueOf(high + (low >>> 63)).shiftLeft(Long.SIZE).add(BigInteger.valueOf(low));
    return settled.add(new BigDecimal(units, Decimal.MAX_SCALE));
  }
}
