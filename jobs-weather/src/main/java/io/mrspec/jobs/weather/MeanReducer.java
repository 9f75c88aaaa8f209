package io.mrspec.jobs.weather;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** The mean of each key's temperatures. It is rounded once, from the exact sum. */
public final class MeanReducer extends FigureReducer {
  private static final int DECIMALS = 2;

  @Override
  BigDecimal figureOf(BigDecimal sum, BigDecimal count) {
    return sum.divide(count, DECIMALS, RoundingMode.HALF_EVEN);
  }
}
