package io.mrspec.core.internal.batch;

import io.mrspec.core.record.Decimal;

/**
 * An exact number in one {@code long}. Zero stands for a missing one, so fresh memory holds none.
 *
 * <pre>
 * small: [unscaled value: 59 bits, signed][scale + 1: 5 bits]
 * large: [its index in a {@link Numbers} ][30       : 5 bits]
 * </pre>
 */
public final class Packed {
  public static final long MISSING = 0;

  /** No number: what an operation gives whose result would not be small. */
  public static final long NONE = -1;

  public static final int TAG_BITS = 5;
  public static final int TAG = (1 << TAG_BITS) - 1;

  /** The tag of a small number with no decimals. */
  public static final int WHOLE = 1;

  static final int LARGE = TAG - 1;

  private static final int FINEST = Decimal.MAX_SCALE + WHOLE;

  /** The powers of ten, and room for any difference of two tags. */
  private static final long[] FACTORS = new long[TAG + 1];

  static {
    for (int exponent = 0; exponent <= Decimal.MAX_SCALE; exponent++) {
      FACTORS[exponent] = Decimal.powerOfTen(exponent);
    }
  }

  private Packed() {}

  /** The number {@code unscaled / 10^scale}, or {@link #NONE}. */
  public static long of(long unscaled, int scale) {
    long packed = unscaled << TAG_BITS | (scale + WHOLE);
    return unscaled(packed) == unscaled && scale <= Decimal.MAX_SCALE ? packed : NONE;
  }

  public static long of(Decimal number) {
    return number.isCompact() ? of(number.unscaled(), number.scale()) : NONE;
  }

  /** The small number of a scale that is nearest to a whole number. */
  public static long nearest(long whole, int scale) {
    long exact = times(whole, Decimal.powerOfTen(scale), scale);
    return exact != NONE
        ? exact
        : of((whole < 0 ? Long.MIN_VALUE : Long.MAX_VALUE) >> TAG_BITS, scale);
  }

  /** A small number with so many decimals, or more if it needs them. Any other stays as it is. */
  public static long withScale(long packed, int scale) {
    if (!isSmall(packed) || scale(packed) == scale) {
      return packed;
    }
    if (scale(packed) < scale) {
      long finer = times(unscaled(packed), Decimal.powerOfTen(scale - scale(packed)), scale);
      return finer == NONE ? packed : finer;
    }
    long unscaled = unscaled(packed);
    int left = scale(packed);
    for (; left > scale && unscaled % 10 == 0; left--) {
      unscaled /= 10;
    }
    return of(unscaled, left);
  }

  public static long unscaled(long packed) {
    return packed >> TAG_BITS;
  }

  public static int scale(long packed) {
    return tag(packed) - WHOLE;
  }

  public static int tag(long packed) {
    return (int) packed & TAG;
  }

  public static boolean isSmall(long packed) {
    return packed != MISSING && tag(packed) < LARGE;
  }

  /** A missing number as 0, and any other as it is. */
  static long orZero(long packed) {
    return packed | (tag(packed) - 1) >>> 31;
  }

  /** The product of any two, or {@link #NONE} unless all three are small. */
  public static long product(long one, long other) {
    int tag = tag(one) + tag(other) - WHOLE;
    long product = (one & ~TAG) * unscaled(other);
    long faults =
        (Math.multiplyHigh(one & ~TAG, unscaled(other)) ^ product >> 63)
            | ((tag(one) - WHOLE) | (tag(other) - WHOLE) | (FINEST - tag)) >> 31;
    return faults == 0 ? product | tag : NONE;
  }

  /** The same for the sum. */
  public static long sum(long one, long other) {
    return sum(one, other, 1);
  }

  public static long difference(long one, long other) {
    return sum(one, other, -1);
  }

  /** It has no branch for the scales, which may be random. */
  private static long sum(long one, long other, int sign) {
    int tag = Math.max(tag(one), tag(other));
    long leftFactor = FACTORS[(tag - tag(one)) & TAG];
    long rightFactor = sign * FACTORS[(tag - tag(other)) & TAG];
    long left = (one & ~TAG) * leftFactor;
    long right = (other & ~TAG) * rightFactor;
    long sum = left + right;
    long faults =
        (Math.multiplyHigh(one & ~TAG, leftFactor) ^ left >> 63)
            | (Math.multiplyHigh(other & ~TAG, rightFactor) ^ right >> 63)
            | ((left ^ sum) & (right ^ sum)) >> 63
            | ((tag(one) - WHOLE) | (tag(other) - WHOLE) | (FINEST - tag)) >> 31;
    return faults == 0 ? sum | tag : NONE;
  }

  /** A number at the scale of another, if that is the finer; {@link #NONE} unless all are small. */
  public static long alignedWith(long number, long other) {
    if (!isSmall(number) || !isSmall(other)) {
      return NONE;
    }
    int scale = Math.max(scale(number), scale(other));
    return times(unscaled(number), Decimal.powerOfTen(scale - scale(number)), scale);
  }

  private static long times(long one, long other, int scale) {
    long product = one * other;
    return Math.multiplyHigh(one, other) == product >> 63 ? of(product, scale) : NONE;
  }
}
