package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.row.BadRowException;
import java.math.BigDecimal;

/** Refuses a row whose number is past the limit of exact ones. */
final class Exact {
  private Exact() {}

  static void set(Numbers numbers, int row, BigDecimal value) {
    numbers.set(row, checked(value));
  }

  static BigDecimal checked(BigDecimal value) {
    if (!Numbers.fits(value)) {
      throw new BadRowException(
          "the number has more than "
              + Numbers.MOST_DIGITS
              + " digits; round it, or cast it as float");
    }
    return value;
  }
}
