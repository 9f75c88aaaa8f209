package io.mrspec.core.expression;

import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A plugin's function for expressions. Each use of it in a task gets an object of its own, from the
 * public constructor without parameters. The same arguments must always give the same result.
 *
 * <p>A text is a {@code String}, a number a {@code BigDecimal}, a float a {@code Double}, a boolean
 * a {@code Boolean}, a date a {@code LocalDate} and a timestamp a {@code LocalDateTime}.
 */
public interface RowFunction {
  List<Column.Type> parameters();

  Column.Type result();

  /**
   * The result, or null if it is missing. It is not asked for where an argument is missing.
   *
   * @throws BadRowException to make the row a bad record; its reason follows the arguments, as in
   *     "is not a phone"
   */
  @Nullable Object apply(List<Object> arguments);
}
