package io.mrspec.core.row;

import static io.mrspec.core.row.Column.Type.FLOAT;
import static io.mrspec.core.row.Column.Type.NUMBER;

import org.jspecify.annotations.Nullable;

/**
 * Columns that sum up a group, for {@link Schema#aggregating}. They pass over missing values. Where
 * all are missing so is the result, but a count is 0.
 */
public final class Aggregates {
  private Aggregates() {}

  /** The number of rows. */
  public static Column count() {
    return column("count(*)", NUMBER, new ColumnAggregate.Count(true), null);
  }

  /** The number of rows that have a value in this column. */
  public static Column count(Column input) {
    return named("count", NUMBER, new ColumnAggregate.Count(false), input);
  }

  /** It is exact for numbers. */
  public static Column sum(Column input) {
    return named(
        "sum",
        input.type(),
        isFloat("sum", input) ? FloatAggregate.SUM : new ColumnAggregate.Sum(),
        input);
  }

  /** The least number or float, the earliest date or timestamp, or the first text. */
  public static Column min(Column input) {
    return least("min", 1, FloatAggregate.MIN, input);
  }

  public static Column max(Column input) {
    return least("max", -1, FloatAggregate.MAX, input);
  }

  /** The mean of numbers, rounded once, with a half going to the even digit. */
  public static Column mean(Column input, int decimals) {
    require(input.type() == NUMBER, "mean", input);
    return named("mean" + decimals, NUMBER, new ColumnAggregate.Mean(decimals), input);
  }

  /** The mean as a float. */
  public static Column mean(Column input) {
    return named(
        "mean",
        FLOAT,
        isFloat("mean", input) ? FloatAggregate.MEAN : new ColumnAggregate.Mean(0),
        input);
  }

  /** The standard deviation of a sample, as a float. It is missing for a single value. */
  public static Column deviation(Column input) {
    require(input.type() == NUMBER || input.type() == FLOAT, "deviation", input);
    return named("deviation", FLOAT, FloatAggregate.DEVIATION, input);
  }

  /** The middle number or float, or the mean of the middle two. It is exact for numbers. */
  public static Column median(Column input) {
    require(input.type() == NUMBER || input.type() == FLOAT, "median", input);
    return named("median", input.type(), new Median.Kind(), input);
  }

  /** One of the others, which then takes each of a group's values once. */
  public static Column distinct(Column aggregate) {
    Column.Summary summary = aggregate.summary();
    if (summary == null || summary.input() == null || summary.input().type() == Column.Type.CELLS) {
      throw new IllegalArgumentException(
          "distinct needs an aggregate of a column, not " + aggregate);
    }
    AggregateKind kind = new Distinct.Kind(summary.aggregate());
    return column("distinct " + aggregate.name(), aggregate.type(), kind, summary.input());
  }

  /** A column of numbers from an aggregate of your own. */
  public static Column of(String name, Aggregate aggregate, Column input) {
    return column(name, NUMBER, new ColumnAggregate.Plain(aggregate), input);
  }

  private static Column least(String function, int sign, FloatAggregate ofFloats, Column input) {
    require(input.type() != Column.Type.CELLS, function, input);
    AggregateKind kind =
        input.type() == Column.Type.TEXT
            ? new LeastText.Kind(sign)
            : input.type() == FLOAT ? ofFloats : new ColumnAggregate.Least(sign);
    return named(function, input.type(), kind, input);
  }

  private static boolean isFloat(String function, Column input) {
    require(input.type() == NUMBER || input.type() == FLOAT, function, input);
    return input.type() == FLOAT;
  }

  private static void require(boolean fits, String function, Column input) {
    if (!fits) {
      throw new IllegalArgumentException(function + " can't take " + input);
    }
  }

  private static Column named(
      String function, Column.Type type, AggregateKind aggregate, Column input) {
    return column(function + "(" + input.name() + ")", type, aggregate, input);
  }

  private static Column column(
      String name, Column.Type type, AggregateKind aggregate, @Nullable Column input) {
    return new Column(name, type, new Column.Summary(aggregate, input));
  }
}
