package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** An aggregate of ours, which takes a column of a batch in one loop. */
sealed interface ColumnAggregate extends Aggregate {
  /** Adds the rows {@code [start, end)}, each to the state at its place plus an offset. */
  void addAll(Numbers states, int[] places, int offset, Numbers column, int start, int end);

  @Override
  default void add(State state, Row row, Column input) {
    int[] places = new int[row.index() + 1];
    addAll(state.slots(), places, state.first(), row.numbersOf(input), row.index(), places.length);
  }

  @Override
  default int slots() {
    return 1;
  }

  @Override
  default int numberSlots() {
    return 1;
  }

  @Override
  default @Nullable BigDecimal finish(State state) {
    return state.number(0);
  }

  record Sum() implements ColumnAggregate {
    @Override
    public void addAll(
        Numbers states, int[] places, int offset, Numbers column, int start, int end) {
      states.addAll(places, offset, column, start, end);
    }

    @Override
    public void merge(State state, State other) {
      state.slots().add(state.first(), other.slots(), other.first());
    }
  }

  /** The least, or with a sign of -1 the greatest. */
  record Least(int sign) implements ColumnAggregate {
    @Override
    public void addAll(
        Numbers states, int[] places, int offset, Numbers column, int start, int end) {
      states.keepAllLeast(sign, places, offset, column, start, end);
    }

    @Override
    public void merge(State state, State other) {
      state.slots().keepLeast(sign, state.first(), other.slots(), other.first());
    }
  }

  record Count() implements ColumnAggregate {
    @Override
    public int numberSlots() {
      return 0;
    }

    @Override
    public void addAll(
        Numbers states, int[] places, int offset, Numbers column, int start, int end) {
      long[] counts = states.packed();
      long[] numbers = column.packed();
      for (int row = start; row < end; row++) {
        counts[places[row] + offset] += numbers[row] == Packed.MISSING ? 0 : 1;
      }
    }

    @Override
    public void merge(State state, State other) {
      state.setWhole(0, state.whole(0) + other.whole(0));
    }

    @Override
    public BigDecimal finish(State state) {
      return BigDecimal.valueOf(state.whole(0));
    }
  }

  /** Keeps a sum and a count, since a mean of means would be wrong. */
  record Mean(int decimals) implements ColumnAggregate {
    @Override
    public int slots() {
      return 2;
    }

    @Override
    public void addAll(
        Numbers states, int[] places, int offset, Numbers column, int start, int end) {
      new Sum().addAll(states, places, offset, column, start, end);
      new Count().addAll(states, places, offset + 1, column, start, end);
    }

    @Override
    public void merge(State state, State other) {
      new Sum().merge(state, other);
      state.setWhole(1, state.whole(1) + other.whole(1));
    }

    @Override
    public @Nullable BigDecimal finish(State state) {
      BigDecimal sum = state.number(0);
      return sum == null
          ? null
          : sum.divide(BigDecimal.valueOf(state.whole(1)), decimals, RoundingMode.HALF_EVEN);
    }
  }
}
