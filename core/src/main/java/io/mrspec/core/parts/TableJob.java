package io.mrspec.core.parts;

import io.mrspec.core.expression.Expression;
import io.mrspec.core.expression.ExpressionException;
import io.mrspec.core.expression.Scope;
import io.mrspec.core.row.Column;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A table pipeline's expressions, typed against its inputs. The launcher and each task make one.
 */
interface TableJob {
  /** What a map task works out for the rows of its input. */
  Computation mapped();

  List<Column> result();

  /** Whether {@code *} stands for its input's columns. */
  default boolean givesColumns() {
    return true;
  }

  /** What a reducer gets, on which all inputs must agree. */
  default List<Column> shuffled() {
    return List.of();
  }

  /** Reads one option, and names it in a mistake. */
  static <T> T read(String option, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (ExpressionException e) {
      throw new IllegalArgumentException("option '" + option + "': " + e.getMessage(), e);
    }
  }

  static Optional<Expression> where(Scope scope, Optional<String> text) {
    return text.map(given -> read("where", () -> scope.condition(given)));
  }
}
