package io.mrspec.core.row;

/** What a column of {@link Aggregates} works out. Equal ones give equal results. */
interface AggregateKind {
  /**
   * One for a single {@link Aggregation}, which may keep things of its own.
   *
   * @param budget about the most bytes that it may hold of one group's values
   */
  ColumnAggregate start(Column input, long budget);
}
