package io.mrspec.core.expression;

import io.mrspec.core.row.Column;
import java.util.List;

/**
 * Two expressions that a join holds equal, each over the columns of one input.
 *
 * @param type what both are to be {@linkplain Expression#castTo cast} to
 */
@SuppressWarnings("DoNotCallSuggester")
public record JoinKey(Expression left, Expression right, Column.Type type) {
  /** Reads {@code a, b} or {@code a = x, b = y}. */
  public static List<JoinKey> listOf(String text, Scope left, Scope right) {
    throw new UnsupportedOperationException();
  }
}
