package io.mrspec.core.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.record.Decimal;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/**
 * What a column of exact numbers holds, from which its Parquet type follows: a 64-bit integer if
 * all are such, and else a decimal of 18 or 38 digits with as many places as any needs.
 *
 * @param largest the greatest magnitude
 */
record NumberRange(BigDecimal largest, int scale) {
  static final NumberRange EMPTY = new NumberRange(BigDecimal.ZERO, 0);
  static final int WIDE_BYTES = 16;

  private static final int NARROW_DIGITS = 18;
  private static final int WIDE_DIGITS = 38;

  /** Trailing zeros count only in numbers that are kept as they were read. */
  static NumberRange of(Numbers numbers, int count, boolean keepsZeros) {
    long[] largestByScale = new long[Decimal.MAX_SCALE + 1];
    NumberRange range = EMPTY;
    int scale = 0;
    for (int row = 0; row < count; row++) {
      long packed = numbers.packed()[row];
      if (Packed.isSmall(packed)) {
        int own = Packed.scale(packed);
        largestByScale[own] = Math.max(largestByScale[own], Math.abs(Packed.unscaled(packed)));
        if (own > scale) {
          scale = keepsZeros ? own : Packed.scale(Packed.withScale(packed, scale));
        }
      } else if (packed != Packed.MISSING) {
        range = range.and(of(numbers.exact(row)));
      }
    }
    for (int own = 0; own < largestByScale.length; own++) {
      range = range.and(new NumberRange(BigDecimal.valueOf(largestByScale[own], own), scale));
    }
    return range;
  }

  private static NumberRange of(BigDecimal number) {
    return new NumberRange(number.abs(), Math.max(0, number.stripTrailingZeros().scale()));
  }

  /** Of a chunk that was written with a {@link #type}. */
  static NumberRange of(Statistics<?> chunk) {
    int scale = scaleOf(chunk.type());
    BigInteger largest =
        chunk.hasNonNullValue()
            ? magnitude(chunk.genericGetMin()).max(magnitude(chunk.genericGetMax()))
            : BigInteger.ZERO;
    return new NumberRange(new BigDecimal(largest, scale), scale);
  }

  static int scaleOf(PrimitiveType type) {
    return type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal
        ? decimal.getScale()
        : 0;
  }

  NumberRange and(NumberRange other) {
    return new NumberRange(largest.max(other.largest), Math.max(scale, other.scale));
  }

  PrimitiveType type(String name) throws BadInputException {
    if (scale == 0 && largest.toBigInteger().bitLength() < Long.SIZE) {
      return Types.optional(PrimitiveTypeName.INT64).named(name);
    }
    if (digits() <= NARROW_DIGITS) {
      return Types.optional(PrimitiveTypeName.INT64)
          .as(decimalType(scale, NARROW_DIGITS))
          .named(name);
    }
    if (digits() > WIDE_DIGITS) {
      throw new BadInputException(
          "no Parquet decimal holds the column '%s', which has both the number %s and numbers with %d decimals; round it, or cast it to float"
              .formatted(name, largest.stripTrailingZeros().toPlainString(), scale));
    }
    return Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
        .length(WIDE_BYTES)
        .as(decimalType(scale, WIDE_DIGITS))
        .named(name);
  }

  private int digits() {
    return scale
        + (largest.compareTo(BigDecimal.ONE) < 0 ? 0 : largest.precision() - largest.scale());
  }

  private static BigInteger magnitude(Object bound) {
    return (bound instanceof Binary wide
            ? new BigInteger(wide.getBytes())
            : BigInteger.valueOf((Long) bound))
        .abs();
  }
}
