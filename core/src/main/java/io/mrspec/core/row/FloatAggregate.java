package io.mrspec.core.row;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Vector;

/**
 * The aggregates that work in floats. A state is a count and a value. For the deviation the value
 * is the mean, and the sum of the squared distances from it follows.
 */
enum FloatAggregate implements ColumnAggregate {
  SUM,
  MEAN,
  MIN,
  MAX,
  DEVIATION;

  @Override
  public int slots() {
    return this == DEVIATION ? 3 : 2;
  }

  @Override
  public int numberSlots() {
    return 0;
  }

  @Override
  public void addAll(Numbers states, Rows rows) {
    long[] slots = states.packed();
    int[] places = rows.places();
    int offset = rows.offset();
    double[] values =
        rows.values() instanceof Numbers numbers
            ? numbers.reals(rows.start(), rows.end())
            : ((Floats) rows.values()).values;
    for (int row = rows.start(), end = rows.end(); row < end; row++) {
      if (!Double.isNaN(values[row])) {
        take(slots, places[row] + offset, 1, values[row], 0);
      }
    }
  }

  @Override
  public void merge(Numbers states, int at, Numbers others, int otherAt) {
    long[] other = others.packed();
    if (other[otherAt] > 0) {
      double squares = this == DEVIATION ? longBitsToDouble(other[otherAt + 2]) : 0;
      take(states.packed(), at, other[otherAt], longBitsToDouble(other[otherAt + 1]), squares);
    }
  }

  @Override
  public void finish(Numbers states, int at, Vector result, int row) {
    long[] slots = states.packed();
    double count = (double) slots[at];
    if (count > (this == DEVIATION ? 1 : 0)) {
      ((Floats) result).values[row] =
          switch (this) {
            case MEAN -> longBitsToDouble(slots[at + 1]) / count;
            case DEVIATION -> Math.sqrt(longBitsToDouble(slots[at + 2]) / (count - 1));
            case SUM, MIN, MAX -> longBitsToDouble(slots[at + 1]);
          };
    }
  }

  private void take(long[] slots, int at, long count, double value, double squares) {
    long before = slots[at];
    double held = longBitsToDouble(slots[at + 1]);
    slots[at] += count;
    if (this == DEVIATION) {
      // Chan's update, which loses no digits when the values are large and close together.
      double step = (value - held) * ((double) count / (double) slots[at]);
      double between = before == 0 ? 0 : (value - held) * step * (double) before;
      slots[at + 2] = doubleToRawLongBits(longBitsToDouble(slots[at + 2]) + squares + between);
      held += step;
    } else if (before == 0) {
      held = value;
    } else {
      held =
          this == MIN ? Math.min(held, value) : this == MAX ? Math.max(held, value) : held + value;
    }
    slots[at + 1] = doubleToRawLongBits(held);
  }
}
