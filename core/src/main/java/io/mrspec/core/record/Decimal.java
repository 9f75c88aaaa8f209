package io.mrspec.core.record;

import io.mrspec.core.internal.bytes.EightDigits;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A reusable exact decimal. It is <em>compact</em> while it is {@code unscaled / 10^scale} for a
 * {@code long} and a scale of 0 to 18; any other value is held as a {@code BigDecimal}.
 */
public final class Decimal implements Printable {
  /** The largest scale of a compact value. */
  public static final int MAX_SCALE = 18;

  private static final long[] POWERS_OF_TEN = new long[MAX_SCALE + 1];

  /** Of those powers, rounded up, with their highest bit at 61 or 62. */
  private static final long[] RECIPROCALS = new long[MAX_SCALE + 1];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int exponent = 1; exponent <= MAX_SCALE; exponent++) {
      POWERS_OF_TEN[exponent] = 10 * POWERS_OF_TEN[exponent - 1];
    }
    for (int exponent = 0; exponent <= MAX_SCALE; exponent++) {
      BigInteger power = BigInteger.valueOf(POWERS_OF_TEN[exponent]);
      BigInteger scaled = BigInteger.ONE.shiftLeft(61 + power.bitLength());
      RECIPROCALS[exponent] = scaled.divide(power).longValue() + 1;
    }
  }

  private long unscaled;
  private int scale;
  private @Nullable BigDecimal large;

  /** Ten to a power from 0 to 18. */
  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** The floor of a compact value, found with no division. */
  static long floorOf(long unscaled, int scale) {
    long sign = unscaled >> 63;
    long product = Math.multiplyHigh((unscaled ^ sign) << 2, RECIPROCALS[scale]);
    return product >>> (63 - Long.numberOfLeadingZeros(POWERS_OF_TEN[scale])) ^ sign;
  }

  /** Becomes {@code unscaled / 10^scale}, which has 18 digits and 18 decimals at most. */
  public Decimal set(long unscaled, int scale) {
    this.unscaled = unscaled;
    this.scale = scale;
    large = null;
    return this;
  }

  /** Becomes any whole number. */
  public Decimal setWhole(long value) {
    long limit = powerOfTen(MAX_SCALE);
    return value > -limit && value < limit ? set(value, 0) : set(BigDecimal.valueOf(value));
  }

  public Decimal set(BigDecimal value) {
    if (value.scale() >= 0 && value.scale() <= MAX_SCALE && value.precision() <= MAX_SCALE) {
      return set(value.scaleByPowerOfTen(value.scale()).longValue(), value.scale());
    }
    BigDecimal stripped = value.stripTrailingZeros();
    BigDecimal plain = stripped.scale() < 0 ? stripped.setScale(0) : stripped;
    if (plain.scale() <= MAX_SCALE && plain.precision() <= MAX_SCALE) {
      return set(plain.unscaledValue().longValueExact(), plain.scale());
    }
    large = plain;
    return this;
  }

  /** Whether {@link #unscaled} and {@link #scale} hold the value. */
  public boolean isCompact() {
    return large == null;
  }

  public long unscaled() {
    return unscaled;
  }

  public int scale() {
    return scale;
  }

  public BigDecimal toBigDecimal() {
    return large == null ? BigDecimal.valueOf(unscaled, scale) : large;
  }

  /**
   * The value, if it is whole.
   *
   * @throws ArithmeticException if it has a fraction, or does not fit
   */
  public long longValueExact() {
    return isCompact() && scale == 0 ? unscaled : toBigDecimal().longValueExact();
  }

  public boolean isWhole() {
    return large == null ? unscaled % powerOfTen(scale) == 0 : large.scale() <= 0;
  }

  public double doubleValue() {
    return large == null ? doubleOf(unscaled, scale) : large.doubleValue();
  }

  /** The nearest double to a compact value. */
  public static double doubleOf(long unscaled, int scale) {
    // Both are then exact as doubles, so the quotient is rounded only once.
    return Math.abs(unscaled) < 1L << 53
        ? (double) unscaled / (double) powerOfTen(scale)
        : BigDecimal.valueOf(unscaled, scale).doubleValue();
  }

  public void multiplyBy(Decimal factor) {
    if (isCompact() && factor.isCompact() && scale + factor.scale <= MAX_SCALE) {
      long product = unscaled * factor.unscaled;
      long limit = powerOfTen(MAX_SCALE);
      boolean fitsLong = Math.multiplyHigh(unscaled, factor.unscaled) == product >> 63;
      if (fitsLong && product > -limit && product < limit) {
        set(product, scale + factor.scale);
        return;
      }
    }
    set(toBigDecimal().multiply(factor.toBigDecimal()));
  }

  /** Whether the two are the same number, whatever their scales. */
  public boolean sameAs(Decimal other) {
    if (!isCompact() || !other.isCompact()) {
      return toBigDecimal().compareTo(other.toBigDecimal()) == 0;
    }
    if (scale > other.scale) {
      return other.sameAs(this);
    }
    long factor = powerOfTen(other.scale - scale);
    return unscaled * factor == other.unscaled && unscaled == other.unscaled / factor;
  }

  /** Writes it plainly: no exponent, and no trailing zeros. */
  @Override
  public void print(Bytes line) {
    printWithZeros(line);
    if (large == null && scale > 0) {
      byte[] text = line.array();
      int end = line.to();
      while (text[end - 1] == '0') {
        end--;
      }
      line.setLength(text[end - 1] == '.' ? end - 1 : end);
    }
  }

  /** The same, but a compact value has as many decimals as its scale says. */
  public void printWithZeros(Bytes line) {
    if (large != null) {
      line.append(large.toPlainString());
    } else if (EightDigits.fits(unscaled, scale)) {
      line.setLength(
          EightDigits.put(unscaled, scale, true, line.reserve(EightDigits.ROOM), line.to()));
    } else if (scale == 0) {
      line.appendDecimal(unscaled);
    } else {
      printWithFraction(line);
    }
  }

  @Override
  public String toString() {
    return Printable.text(this);
  }

  private void printWithFraction(Bytes line) {
    long one = powerOfTen(scale);
    long magnitude = Math.abs(unscaled);
    if (unscaled < 0) {
      line.append('-');
    }
    int point = line.appendDecimal(magnitude / one).to();
    // The leading 1 keeps the fraction's leading zeros, and gives way to the point.
    byte[] text = line.appendDecimal(one + magnitude % one).array();
    text[point] = '.';
  }
}
