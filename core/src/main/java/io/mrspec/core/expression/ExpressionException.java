package io.mrspec.core.expression;

/** A mistake in an expression. The message quotes the place, and says what would work. */
public final class ExpressionException extends IllegalArgumentException {
  ExpressionException(String message) {
    super(message);
  }
}
