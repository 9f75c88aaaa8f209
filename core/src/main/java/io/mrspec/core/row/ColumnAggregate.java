package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Decimal;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * An aggregate as {@link Aggregation} uses it: it takes a column of a batch in one loop. Here are
 * the exact ones. A state's slots start at a place in an array of them.
 */
interface ColumnAggregate extends AggregateKind {
  /** The rows {@code [start, end)} of a column, each for the state at its place plus an offset. */
  @SuppressWarnings("ArrayRecordComponent") // it only carries arguments
  record Rows(Row row, Column column, int[] places, int offset, int start, int end) {
    Vector values() {
      return row.vectorOf(column);
    }
  }

  @Override
  default ColumnAggregate start(Column input, long budget) {
    return this;
  }

  default int slots() {
    return 1;
  }

  /** How many of the first slots hold exact numbers. */
  default int numberSlots() {
    return 1;
  }

  void addAll(Numbers states, Rows rows);

  void merge(Numbers states, int at, Numbers others, int otherAt);

  /** Sets a row of the result, which is missing until then. */
  default void finish(Numbers states, int at, Vector result, int row) {
    result.copy(row, states, at);
  }

  record Sum() implements ColumnAggregate {
    @Override
    public void addAll(Numbers states, Rows rows) {
      states.addAll(rows.places, rows.offset, (Numbers) rows.values(), rows.start, rows.end);
    }

    @Override
    public void merge(Numbers states, int at, Numbers others, int otherAt) {
      states.add(at, others, otherAt);
    }
  }

  /** The least, or with a sign of -1 the greatest. */
  record Least(int sign) implements ColumnAggregate {
    @Override
    public void addAll(Numbers states, Rows rows) {
      states.keepAllLeast(
          sign, rows.places, rows.offset, (Numbers) rows.values(), rows.start, rows.end);
    }

    @Override
    public void merge(Numbers states, int at, Numbers others, int otherAt) {
      states.keepLeast(sign, at, others, otherAt);
    }
  }

  /** Counts the values that are not missing, or else all rows. */
  record Count(boolean takesAll) implements ColumnAggregate {
    @Override
    public int numberSlots() {
      return 0;
    }

    @Override
    public void addAll(Numbers states, Rows rows) {
      if (takesAll) {
        countRows(states.packed(), rows.places, rows.offset, rows.start, rows.end);
      } else if (rows.values() instanceof Numbers numbers) {
        countNumbers(states.packed(), rows, rows.offset, numbers.packed());
      } else {
        Vector values = rows.values();
        for (int row = rows.start; row < rows.end; row++) {
          states.packed()[rows.places[row] + rows.offset] += values.isMissing(row) ? 0 : 1;
        }
      }
    }

    @Override
    public void merge(Numbers states, int at, Numbers others, int otherAt) {
      states.packed()[at] += others.packed()[otherAt];
    }

    @Override
    public void finish(Numbers states, int at, Vector result, int row) {
      ((Numbers) result).setWhole(row, states.packed()[at]);
    }

    private static void countRows(long[] counts, int[] places, int offset, int start, int end) {
      for (int row = start; row < end; row++) {
        counts[places[row] + offset]++;
      }
    }

    private static void countNumbers(long[] counts, Rows rows, int offset, long[] numbers) {
      int[] places = rows.places;
      for (int row = rows.start, end = rows.end; row < end; row++) {
        counts[places[row] + offset] += numbers[row] == Packed.MISSING ? 0 : 1;
      }
    }
  }

  /** Keeps a sum and a count, since a mean of means would be wrong. A float has no decimals set. */
  record Mean(int decimals) implements ColumnAggregate {
    @Override
    public int slots() {
      return 2;
    }

    @Override
    public void addAll(Numbers states, Rows rows) {
      new Sum().addAll(states, rows);
      Count.countNumbers(
          states.packed(), rows, rows.offset + 1, ((Numbers) rows.values()).packed());
    }

    @Override
    public void merge(Numbers states, int at, Numbers others, int otherAt) {
      states.add(at, others, otherAt);
      states.packed()[at + 1] += others.packed()[otherAt + 1];
    }

    @Override
    public void finish(Numbers states, int at, Vector result, int row) {
      long count = states.packed()[at + 1];
      if (count > 0 && result instanceof Floats floats) {
        floats.values[row] = quotient(states, at, count);
      } else if (count > 0) {
        BigDecimal mean =
            states.exact(at).divide(BigDecimal.valueOf(count), decimals, RoundingMode.HALF_EVEN);
        ((Numbers) result).set(row, mean);
      }
    }

    /** Rounded once, so that it does not depend on the sum's trailing zeros. */
    private static double quotient(Numbers sums, int at, long count) {
      long sum = sums.packed()[at];
      if (Packed.isSmall(sum)) {
        double divisor = (double) Decimal.powerOfTen(Packed.scale(sum)) * (double) count;
        if (divisor < 0x1p53 && Math.abs(Packed.unscaled(sum)) < 1L << 53) {
          return (double) Packed.unscaled(sum) / divisor;
        }
      }
      return sums.exact(at).divide(BigDecimal.valueOf(count), MathContext.DECIMAL128).doubleValue();
    }
  }

  /** A plugin's aggregate, which takes a row at a time. */
  record Plain(Aggregate aggregate) implements ColumnAggregate {
    @Override
    public int slots() {
      return aggregate.slots();
    }

    @Override
    public int numberSlots() {
      return aggregate.numberSlots();
    }

    @Override
    public void addAll(Numbers states, Rows rows) {
      State state = new State(states);
      for (int next = rows.start; next < rows.end; next++) {
        rows.row.moveTo(next);
        if (!rows.row.isMissing(rows.column)) {
          aggregate.add(state.moveTo(rows.places[next] + rows.offset), rows.row, rows.column);
        }
      }
    }

    @Override
    public void merge(Numbers states, int at, Numbers others, int otherAt) {
      aggregate.merge(new State(states).moveTo(at), new State(others).moveTo(otherAt));
    }

    @Override
    public void finish(Numbers states, int at, Vector result, int row) {
      BigDecimal value = aggregate.finish(new State(states).moveTo(at));
      if (value != null) {
        ((Numbers) result).set(row, value);
      }
    }
  }
}
