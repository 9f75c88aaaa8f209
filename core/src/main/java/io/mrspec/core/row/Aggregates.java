package io.mrspec.core.row;

import org.jspecify.annotations.Nullable;

/**
 * Columns that sum up a group, for {@link Schema#aggregating}. They are exact, and pass over
 * missing values. Where all are missing so is the result, but a count is 0.
 */
public final class Aggregates {
  private Aggregates() {}

  /** The number of rows. */
  public static Column count() {
    return column("count(*)", Column.Type.NUMBER, new ColumnAggregate.Count(), null);
  }

  /** The number of rows that have a number or a date in this column. */
  public static Column count(Column input) {
    return ours("count", Column.Type.NUMBER, new ColumnAggregate.Count(), input, true);
  }

  public static Column sum(Column input) {
    return ours("sum", Column.Type.NUMBER, new ColumnAggregate.Sum(), input, false);
  }

  /** The least number, or the earliest date. */
  public static Column min(Column input) {
    return ours("min", input.type(), new ColumnAggregate.Least(1), input, true);
  }

  public static Column max(Column input) {
    return ours("max", input.type(), new ColumnAggregate.Least(-1), input, true);
  }

  /** The mean, rounded once, with a half going to the even digit. */
  public static Column mean(Column input, int decimals) {
    return ours(
        "mean" + decimals, Column.Type.NUMBER, new ColumnAggregate.Mean(decimals), input, false);
  }

  /** A column of numbers from an aggregate of your own. */
  public static Column of(String name, Aggregate aggregate, Column input) {
    return column(name, Column.Type.NUMBER, aggregate, input);
  }

  private static Column ours(
      String function, Column.Type type, Aggregate aggregate, Column input, boolean takesDates) {
    if (input.type() != Column.Type.NUMBER && !(takesDates && input.type() == Column.Type.DATE)) {
      throw new IllegalArgumentException(function + " can't take " + input);
    }
    return column(function + "(" + input.name() + ")", type, aggregate, input);
  }

  private static Column column(
      String name, Column.Type type, Aggregate aggregate, @Nullable Column input) {
    return new Column(name, type, new Column.Summary(aggregate, input));
  }
}
