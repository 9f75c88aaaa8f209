package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.row.BadRowException;
import java.math.BigDecimal;

/** The limit of exact numbers. */
public final class Exact {
  public static final int MOST_DIGITS = 38;

  private Exact() {}

  static void set(Numbers numbers, int row, BigDecimal value) {
    numbers.set(row, new Decimal().set(checked(value)));
  }

  public static boolean fits(BigDecimal value) {
    return digits(value) <= MOST_DIGITS || digits(value.stripTrailingZeros()) <= MOST_DIGITS;
  }

  static BigDecimal checked(BigDecimal value) {
    if (!fits(value)) {
      throw new BadRowException(
          "the number has more than " + MOST_DIGITS + " digits; round it, or cast it as float");
    }
    return value;
  }

  private static long digits(BigDecimal value) {
    return Math.max(0, (long) value.precision() - value.scale()) + Math.max(0, value.scale());
  }
}
