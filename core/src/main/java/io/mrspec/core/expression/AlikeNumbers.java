package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.record.Decimal;

/**
 * The quick way to reckon with two columns whose numbers are modest and each keep their scale. It
 * takes all rows from the first that is asked for to the last, in loops that become vector
 * instructions. A method that returns false has done nothing.
 */
final class AlikeNumbers {
  /** With fewer of the rows asked for, it is quicker to take those alone. */
  private static final int LEAST_SHARE = 8;

  private static final int MOST_BITS = Long.SIZE - 4;

  private AlikeNumbers() {}

  /** The sums, or with a sign of -1 the differences. */
  static boolean add(long[] ones, int sign, long[] others, long[] results, int[] rows, int count) {
    if (!mayServe(ones, others, rows, count)) {
      return false;
    }
    int start = rows[0];
    int end = rows[count - 1] + 1;
    int scale = Math.max(Packed.scale(ones[start]), Packed.scale(others[start]));
    long leftFactor = Decimal.powerOfTen(scale - Packed.scale(ones[start]));
    long rightFactor = Decimal.powerOfTen(scale - Packed.scale(others[start]));
    if (bitsNeeded(ones, start, end) + bitsOf(leftFactor) > MOST_BITS
        || bitsNeeded(others, start, end) + bitsOf(rightFactor) > MOST_BITS) {
      return false;
    }
    addAll(ones, leftFactor, others, sign * rightFactor, Packed.of(0, scale), results, start, end);
    return true;
  }

  static boolean multiply(long[] ones, long[] others, long[] results, int[] rows, int count) {
    if (!mayServe(ones, others, rows, count)) {
      return false;
    }
    int start = rows[0];
    int end = rows[count - 1] + 1;
    long zero = Packed.of(0, Packed.scale(ones[start]) + Packed.scale(others[start]));
    int bits = bitsNeeded(ones, start, end) + bitsNeeded(others, start, end) - Packed.TAG_BITS;
    if (zero == Packed.NONE || bits > MOST_BITS) {
      return false;
    }
    multiplyAll(ones, others, zero, results, start, end);
    return true;
  }

  private static boolean mayServe(long[] ones, long[] others, int[] rows, int count) {
    return count > 0
        && rows[count - 1] - rows[0] < LEAST_SHARE * count
        && Packed.isSmall(ones[rows[0]])
        && Packed.isSmall(others[rows[0]]);
  }

  /** For the largest number with its tag. It is too many if one has another tag than the first. */
  private static int bitsNeeded(long[] numbers, int start, int end) {
    long tag = Packed.tag(numbers[start]);
    long bits = 0;
    for (int row = start; row < end; row++) {
      bits |= numbers[row] ^ tag ^ (numbers[row] >> 63 << Packed.TAG_BITS);
    }
    return Packed.tag(bits) != 0 ? 2 * Long.SIZE : bitsOf(bits | Packed.TAG);
  }

  private static int bitsOf(long magnitude) {
    return Long.SIZE - Long.numberOfLeadingZeros(magnitude);
  }

  private static void addAll(
      long[] ones,
      long leftFactor,
      long[] others,
      long rightFactor,
      long zero,
      long[] results,
      int start,
      int end) {
    for (int row = start; row < end; row++) {
      results[row] =
          (ones[row] & ~Packed.TAG) * leftFactor + (others[row] & ~Packed.TAG) * rightFactor + zero;
    }
  }

  private static void multiplyAll(
      long[] ones, long[] others, long zero, long[] results, int start, int end) {
    for (int row = start; row < end; row++) {
      results[row] = (ones[row] & ~Packed.TAG) * Packed.unscaled(others[row]) + zero;
    }
  }
}
