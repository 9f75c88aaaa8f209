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

  /** The product of two small numbers, or {@link #NONE}. */
  public static long product(long one, long other) {
    return times(unscaled(one), unscaled(other), scale(one) + scale(other));
  }

  /** The sum of any two, or {@link #NONE}. */
  static long sum(long one, long other) {
    long left = alignedWith(one, other);
    long right = alignedWith(other, one);
    return left == NONE || right == NONE ? NONE : of(unscaled(left) + unscaled(right), scale(left));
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
