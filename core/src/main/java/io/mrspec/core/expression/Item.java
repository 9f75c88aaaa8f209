package io.mrspec.core.expression;

import io.mrspec.core.row.Column;

/** One of a list of expressions, under its alias or else its text. */
public record Item(String name, Expression expression, boolean isDescending) {
  /** The column that it gives. One that only passes through stays {@link Column#isAsRead}. */
  public Column column() {
    return expression
        .asColumn()
        .map(column -> column.named(name))
        .orElseGet(() -> Column.of(name, expression.type()));
  }
}
