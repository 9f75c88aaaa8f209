package io.mrspec.jobs.weather;

import java.math.BigDecimal;

/** The exact sum of each key's temperatures. */
public final class SumReducer extends FigureReducer {
  @Override
  BigDecimal figureOf(BigDecimal sum, BigDecimal count) {
    return sum.stripTrailingZeros();
  }
}
