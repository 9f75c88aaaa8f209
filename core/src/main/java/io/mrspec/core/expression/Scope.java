package io.mrspec.core.expression;

import io.mrspec.core.row.Column;
import java.util.List;

/** The names that expressions may use. Mistakes are thrown as {@link ExpressionException}. */
@SuppressWarnings("DoNotCallSuggester")
public final class Scope {
  private Scope() {}

  public static Scope of(List<Column> columns, Functions functions) {
    throw new UnsupportedOperationException();
  }

  /** The same, in which the names of some items stand for their expressions. */
  public Scope withAliases(List<Item> items) {
    throw new UnsupportedOperationException();
  }

  public Expression condition(String text) {
    throw new UnsupportedOperationException();
  }

  /** A list with distinct names, in which {@code *} is every column. */
  public List<Item> items(String text) {
    throw new UnsupportedOperationException();
  }

  /** A list whose items may end in {@code asc} or {@code desc}. */
  public List<Item> order(String text) {
    throw new UnsupportedOperationException();
  }

  /** Reads the parameters of an aggregation. Any of them may be blank. */
  public Grouping grouping(String by, String values, String having) {
    throw new UnsupportedOperationException();
  }
}
