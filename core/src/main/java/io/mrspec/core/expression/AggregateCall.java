package io.mrspec.core.expression;

import io.mrspec.core.row.Aggregate;
import io.mrspec.core.row.Column;
import java.util.Optional;

/**
 * One aggregate of a {@link Grouping}, such as {@code sum(qty * price)}.
 *
 * @param argument over the input's columns; absent in {@code count(*)}
 * @param installed a plugin's aggregate, for {@link Kind#INSTALLED}
 * @param result its name is that of no input column, and of no item of {@code by}
 */
public record AggregateCall(
    Kind kind,
    boolean isDistinct,
    Optional<Expression> argument,
    Optional<Aggregate> installed,
    Column result) {

  /** Count, min, max and a plugin's take any type. The others take numbers or floats. */
  public enum Kind {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX,
    MEDIAN,
    STDDEV,
    INSTALLED
  }
}
