package io.mrspec.jobs.weather;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.io.Text;

/** One record's key and temperature, on its way to the emitter. It is reused. */
final class Reading {
  static final String OUT_OF_RANGE =
      "is outside -273.15 to 999; if it marks a missing value, say so with -p missing=, and for tenths use -p scale=0.1";

  private static final BigDecimal LOWEST = new BigDecimal("-273.15");
  private static final BigDecimal HIGHEST = new BigDecimal("999");

  /** The range in units of each scale, which spares a value its conversion before the check. */
  private static final long[] LOWEST_AT = limits(LOWEST);

  private static final long[] HIGHEST_AT = limits(HIGHEST);
  private static final long[] HIGHEST_LOW_MARK_AT = limits(new BigDecimal("-99"));

  private enum State {
    /** In {@link #first} and {@link #second}. */
    SUMMABLE,
    /** In {@link #exact}, having too many decimals for that. */
    EXACT,
    MISSING
  }

  private final Readings exact = new Readings();
  private final Text exactKey = new Text();
  private State state = State.MISSING;
  private long first;
  private long second;

  /** Takes a temperature, unless it is out of range. */
  boolean set(Decimal value) {
    if (!value.isCompact()) {
      return setExact(value.toBigDecimal());
    }
    long unscaled = value.unscaled();
    int scale = value.scale();
    first = Readings.firstOf(unscaled, scale);
    second = Readings.secondOf(unscaled, scale);
    state = State.SUMMABLE;
    return unscaled >= LOWEST_AT[scale] && unscaled <= HIGHEST_AT[scale];
  }

  /** Whether it lies between -99 and 999, and so is in range and no mark for a missing value. */
  static boolean isUsual(long unscaled, int scale) {
    return unscaled > HIGHEST_LOW_MARK_AT[scale] && unscaled < HIGHEST_AT[scale];
  }

  void setMissing() {
    state = State.MISSING;
  }

  /** Writes the temperature under a key, and says whether there was one. */
  boolean emit(Bytes key, Emitter<Text, Readings> out) throws IOException, InterruptedException {
    if (state == State.SUMMABLE) {
      out.add(key.array(), key.from(), key.to(), first, second);
    } else if (state == State.EXACT) {
      exactKey.set(key.array(), key.from(), key.length());
      out.write(exactKey, exact);
    }
    return state != State.MISSING;
  }

  private boolean setExact(BigDecimal value) {
    exact.setOne(value);
    state = State.EXACT;
    return value.compareTo(LOWEST) >= 0 && value.compareTo(HIGHEST) <= 0;
  }

  private static long[] limits(BigDecimal limit) {
    BigDecimal most = BigDecimal.valueOf(Long.MAX_VALUE);
    long[] limits = new long[Decimal.MAX_SCALE + 1];
    for (int scale = 0; scale < limits.length; scale++) {
      // Cutting the fraction rounds towards zero, and so into the range.
      limits[scale] = limit.movePointRight(scale).min(most).max(most.negate()).longValue();
    }
    return limits;
  }
}
