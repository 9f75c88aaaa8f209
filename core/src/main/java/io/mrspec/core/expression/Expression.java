package io.mrspec.core.expression;

import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import java.util.List;
import java.util.Optional;

/** A typed expression. Two are equal if they are built alike, however they were spelt. */
@SuppressWarnings("DoNotCallSuggester")
public final class Expression {
  private Expression() {}

  public static Expression of(Column column) {
    throw new UnsupportedOperationException();
  }

  public Column.Type type() {
    throw new UnsupportedOperationException();
  }

  /** The columns that it reads, each once. */
  public List<Column> columns() {
    throw new UnsupportedOperationException();
  }

  /** The column, if it is nothing more. */
  public Optional<Column> asColumn() {
    throw new UnsupportedOperationException();
  }

  /** As {@code cast} does it: a row whose value does not convert fails. */
  public Expression castTo(Column.Type type) {
    throw new UnsupportedOperationException();
  }

  /** The conditions that {@code and} joins in it, or else itself. */
  public List<Expression> terms() {
    throw new UnsupportedOperationException();
  }

  /** Sets a column of its type, which it does not read. The batch's owner clears that column. */
  public Step filling(Batch batch, Column target, Step.Failures failures) {
    throw new UnsupportedOperationException();
  }

  /** Keeps the rows for which this condition is true. */
  public Step filtering(Batch batch, Step.Failures failures) {
    throw new UnsupportedOperationException();
  }
}
