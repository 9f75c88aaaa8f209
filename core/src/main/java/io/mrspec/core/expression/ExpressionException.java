package io.mrspec.core.expression;

import io.mrspec.core.text.Shown;
import java.util.Objects;

/** A mistake in an expression. The message quotes the place, and says what would work. */
public final class ExpressionException extends IllegalArgumentException {
  private static final int QUOTED_AROUND = 40;

  private final boolean hasPlace;

  /** One whose place a caller will add. */
  ExpressionException(String message) {
    this(message, false);
  }

  private ExpressionException(String message, boolean hasPlace) {
    super(message);
    this.hasPlace = hasPlace;
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }

  /** The same at a place, unless it has a nearer one. */
  ExpressionException at(Token place) {
    if (hasPlace) {
      return this;
    }
    String text = place.source();
    int before = text.codePointCount(0, place.from());
    int start = text.offsetByCodePoints(0, Math.max(0, before - QUOTED_AROUND));
    String quoted =
        (start > 0 ? "..." : "") + Shown.start(text.substring(start), 2 * QUOTED_AROUND);
    return after("at character " + (before + 1) + " of `" + quoted.strip() + "`: ");
  }

  ExpressionException after(String words) {
    return new ExpressionException(Shown.line((words + getMessage()).replace('\n', ' ')), true);
  }
}
