package io.mrspec.core.expression;

import java.util.List;
import java.util.Locale;

/** An operator or a function. */
interface Operation {
  /** Sets a node's values in some rows, and leaves the array of rows as it is. */
  interface Kernel {
    void run(int[] rows, int count);
  }

  /** Its name or its sign, which no other has. That of an enum's constant is the constant's. */
  default String sql() {
    return toString().toLowerCase(Locale.ROOT);
  }

  /** What it takes and gives, as {@link Signature} reads it. The first that fits is used. */
  List<String> signatures();

  /**
   * Prepares all that can be, such as a format.
   *
   * @throws io.mrspec.core.row.BadRowException if a constant argument is wrong
   */
  Kernel kernel(Node node);

  /** Whether its kernel evaluates the arguments, each for only the rows that need it. */
  default boolean isLazy() {
    return false;
  }
}
