package io.mrspec.core.row;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Sums up a column for each group, in a state of a few slots. A group's rows are added to several
 * states, which are merged in any order. One object serves all groups and tasks, so it must keep
 * nothing in its fields. {@link Aggregates#of} makes a column of it.
 */
public interface Aggregate {
  /** How many slots a state has. */
  int slots();

  /** How many of the first slots hold exact numbers. The others hold a long or a double. */
  default int numberSlots() {
    return 0;
  }

  /** Takes a row in which the input is not missing. */
  void add(State state, Row row, Column input);

  /** Takes another state, to which perhaps no row was added. */
  void merge(State state, State other);

  /** The group's result, or null if it is missing. */
  @Nullable BigDecimal finish(State state);
}
