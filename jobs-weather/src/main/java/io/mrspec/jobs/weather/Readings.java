package io.mrspec.jobs.weather;

import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.Sums;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.io.WritableUtils;

/**
 * The exact sum of some temperatures, and their count: what a combiner must carry for a mean.
 *
 * <p>As {@link Sums}, a temperature of up to 18 decimals is two numbers:
 *
 * <pre>
 * first:  its billionths, rounded down
 * second: [count: 17 bits, signed][what is left, in units of 1e-18: 47 bits]
 * </pre>
 *
 * What is left is under 2^30 each time, and no sum is allowed to wrap, which the count would at
 * 2^16. So the low field never carries into the count.
 */
public final class Readings implements Sums {
  private static final int FIRST_SCALE = 9;
  private static final int REST_BITS = 47;
  private static final long ONE_READING = 1L << REST_BITS;

  private long count;
  private long billionths;
  private long rest;

  /** What the two numbers above could not hold. */
  private BigDecimal excess = BigDecimal.ZERO;

  /** The first number of one temperature, {@code unscaled / 10^scale}. */
  static long firstOf(long unscaled, int scale) {
    return scale <= FIRST_SCALE
        ? unscaled * Decimal.powerOfTen(FIRST_SCALE - scale)
        : Math.floorDiv(unscaled, Decimal.powerOfTen(scale - FIRST_SCALE));
  }

  static long secondOf(long unscaled, int scale) {
    if (scale <= FIRST_SCALE) {
      return ONE_READING;
    }
    long left = Math.floorMod(unscaled, Decimal.powerOfTen(scale - FIRST_SCALE));
    return ONE_READING + left * Decimal.powerOfTen(Decimal.MAX_SCALE - scale);
  }

  public long count() {
    return count;
  }

  public BigDecimal sum() {
    return BigDecimal.valueOf(billionths, FIRST_SCALE)
        .add(BigDecimal.valueOf(rest, Decimal.MAX_SCALE))
        .add(excess);
  }

  @Override
  public void setSums(long first, long second) {
    count = second >>> REST_BITS;
    billionths = first;
    rest = second & (ONE_READING - 1);
    excess = BigDecimal.ZERO;
  }

  /** Becomes one temperature with any number of decimals. */
  void setOne(BigDecimal temperature) {
    setSums(0, ONE_READING);
    excess = temperature;
  }

  /** Becomes the sum of all the parts. */
  void setSumOf(Iterable<Readings> parts) {
    setSums(0, 0);
    for (Readings part : parts) {
      count = Math.addExact(count, part.count);
      if (wraps(billionths, part.billionths) || wraps(rest, part.rest)) {
        excess = sum();
        billionths = 0;
        rest = 0;
      }
      billionths += part.billionths;
      rest += part.rest;
      excess = part.excess.signum() == 0 ? excess : excess.add(part.excess);
    }
  }

  @Override
  public void write(DataOutput out) throws IOException {
    WritableUtils.writeVLong(out, count);
    WritableUtils.writeVLong(out, billionths);
    WritableUtils.writeVLong(out, rest);
    out.writeBoolean(excess.signum() != 0);
    if (excess.signum() != 0) {
      out.writeUTF(excess.toString());
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    count = WritableUtils.readVLong(in);
    billionths = WritableUtils.readVLong(in);
    rest = WritableUtils.readVLong(in);
    excess = in.readBoolean() ? new BigDecimal(in.readUTF()) : BigDecimal.ZERO;
  }

  /** The sum and the count, separated by a tab. */
  @Override
  public String toString() {
    return sum().stripTrailingZeros().toPlainString() + "\t" + count;
  }

  private static boolean wraps(long one, long other) {
    long sum = one + other;
    return ((one ^ sum) & (other ^ sum)) < 0;
  }
}
