package io.mrspec.core.parquet;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.parquet.ColumnCursor.Faults;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.row.Column;

/** The conversions of floats of 64, 32 and 16 bits. NaN becomes missing. */
enum ToFloats implements Conversion {
  DOUBLE,
  SINGLE,
  HALF;

  @Override
  public Column.Type type() {
    return Column.Type.FLOAT;
  }

  @Override
  public void convert(Stored stored, int count, int[] rows, Vector values, Faults faults) {
    double[] reals = ((Floats) values).values;
    for (int index = 0; index < count; index++) {
      if (this == DOUBLE) {
        reals[rows[index]] = Double.longBitsToDouble(stored.words[index]);
      } else if (this == SINGLE) {
        reals[rows[index]] = asPrinted(Float.intBitsToFloat((int) stored.words[index]));
      } else {
        reals[rows[index]] =
            ofHalf((int) EightBytes.word(stored.bytes, stored.from[index], stored.to[index]));
      }
    }
  }

  /** The shortest decimal that is this float: 0.1, and not 0.10000000149011612. */
  static double asPrinted(float value) {
    if (value == (int) value || !Float.isFinite(value)) {
      return value;
    }
    // No two decimals of six digits are one float. 1233 / 4096 is the logarithm of 2.
    int first = Math.max(0, 5 - (((Math.getExponent(value) + 1) * 1233) >> 12));
    for (int scale = first; scale <= Decimal.MAX_SCALE && Math.abs(value) < 1 << 24; scale++) {
      double power = (double) Decimal.powerOfTen(scale);
      double rounded = Math.rint(value * power) / power;
      if ((float) rounded == value) {
        return rounded;
      }
    }
    return Double.parseDouble(Float.toString(value));
  }

  /** {@code [sign: 1][exponent: 5][fraction: 10]}. */
  private static double ofHalf(int bits) {
    int exponent = bits >> 10 & 0x1F;
    int fraction = bits & 0x3FF;
    double magnitude;
    if (exponent == 0x1F) {
      magnitude = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    } else {
      double digits = exponent == 0 ? fraction : fraction | 0x400;
      magnitude = Math.scalb(digits, Math.max(1, exponent) - 25);
    }
    return bits >> 15 == 0 ? magnitude : -magnitude;
  }
}
