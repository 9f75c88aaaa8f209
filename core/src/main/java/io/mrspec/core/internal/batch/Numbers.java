package io.mrspec.core.internal.batch;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.OrderedDecimals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Exact numbers in an array, {@linkplain Packed packed}, with the few large ones kept beside it: a
 * column of a batch, or the slots of aggregates. Every operation passes over a missing number.
 */
public final class Numbers implements Vector {
  /** The limit of the numbers that are read or worked out, before and after the point together. */
  public static final int MOST_DIGITS = 38;

  private static final int FEW_UNLIKE = 8;

  private final List<LargeNumber> large = new ArrayList<>();
  private final Decimal cell = new Decimal();
  private long[] packed;
  private double[] reals = {};

  public Numbers(int capacity) {
    packed = new long[capacity];
  }

  /** Whether a number is within {@link #MOST_DIGITS}. Zeros at its end do not count. */
  public static boolean fits(BigDecimal value) {
    return digitsOf(value) <= MOST_DIGITS || digitsOf(value.stripTrailingZeros()) <= MOST_DIGITS;
  }

  public long[] packed() {
    return packed;
  }

  /** Goes on in an array to which the numbers have been moved. */
  public void moveTo(long[] array) {
    packed = array;
  }

  /** It also forgets all large numbers, to which the rest of the array must no longer refer. */
  @Override
  public void clear(int count) {
    Arrays.fill(packed, 0, count, Packed.MISSING);
    large.clear();
  }

  @Override
  public boolean isMissing(int at) {
    return packed[at] == Packed.MISSING;
  }

  @Override
  public void setMissing(int at) {
    packed[at] = Packed.MISSING;
  }

  @Override
  public void copy(int at, Vector source, int sourceAt) {
    Numbers other = (Numbers) source;
    packed[at] = other.isLarge(sourceAt) ? refer(other.exact(sourceAt)) : other.packed[sourceAt];
  }

  @Override
  public void gather(Vector source, int[] rows, int count) {
    Numbers other = (Numbers) source;
    long[] from = other.packed;
    boolean isPlain = other.large.isEmpty();
    for (int row = 0; isPlain && row < count; row++) {
      packed[row] = from[rows[row]];
    }
    for (int row = 0; !isPlain && row < count; row++) {
      copy(row, other, rows[row]);
    }
  }

  @Override
  public void appendCell(int at, Bytes out) {
    long number = packed[at];
    if (Packed.tag(number) == Packed.WHOLE) {
      OrderedDecimals.appendWhole(Packed.unscaled(number), out);
    } else if (Packed.isSmall(number)) {
      byte[] target = out.reserve(OrderedDecimals.ROOM);
      out.setLength(
          OrderedDecimals.put(Packed.unscaled(number), Packed.scale(number), target, out.to()));
    } else if (isMissing(at)) {
      out.append(TupleBytes.MISSING);
    } else {
      OrderedDecimals.append(get(at, cell), out);
    }
  }

  /** Whether the first numbers are all small, and have no decimals. */
  public boolean areWhole(int count) {
    long differs = 0;
    for (int at = 0; at < count; at++) {
      differs |= packed[at] ^ Packed.WHOLE;
    }
    return Packed.tag(differs) == 0;
  }

  /** The memory that the large numbers take. */
  public long largeBytes() {
    return (long) large.size() * LargeNumber.BYTES;
  }

  public void set(int at, Decimal number) {
    long small = Packed.of(number);
    packed[at] = small != Packed.NONE ? small : refer(number.toBigDecimal());
  }

  public void set(int at, BigDecimal number) {
    set(at, cell.set(number));
  }

  public void setWhole(int at, long whole) {
    long small = Packed.of(whole, 0);
    packed[at] = small != Packed.NONE ? small : refer(BigDecimal.valueOf(whole));
  }

  /** A number that is whole and fits, as days, microseconds and truth values are. */
  public long whole(int at) {
    return Packed.tag(packed[at]) == Packed.WHOLE
        ? Packed.unscaled(packed[at])
        : exact(at).longValueExact();
  }

  /** The nearest double to a number that is not missing. */
  public double real(int at) {
    long number = packed[at];
    return isLarge(at)
        ? largeAt(at).value().doubleValue()
        : Decimal.doubleOf(Packed.unscaled(number), Packed.scale(number));
  }

  /** The same for {@code [start, end)}, as {@link Floats} has them, until the next call. */
  public double[] reals(int start, int end) {
    reals = reals.length < end ? new double[packed.length] : reals;
    for (int at = start; at < end; at++) {
      reals[at] = isMissing(at) ? Double.NaN : real(at);
    }
    return reals;
  }

  /** Makes {@code into} a number that is not missing. */
  public Decimal get(int at, Decimal into) {
    return isLarge(at)
        ? into.set(largeAt(at).value())
        : into.set(Packed.unscaled(packed[at]), Packed.scale(packed[at]));
  }

  /** Adds one of another's numbers to that at a place. */
  public void add(int at, Numbers other, int otherAt) {
    long number = other.packed[otherAt];
    if (number == Packed.MISSING) {
      return;
    }
    if (packed[at] == Packed.MISSING) {
      replace(at, other, otherAt);
    } else if (isLarge(at) && Packed.isSmall(number)) {
      largeAt(at).addSmall(number);
    } else {
      long sum = Packed.sum(packed[at], number);
      if (sum != Packed.NONE) {
        packed[at] = sum;
      } else {
        setLarge(at, exact(at).add(other.exact(otherAt)));
      }
    }
  }

  /** Takes one of another's numbers if it is less, or with a sign of -1, if it is greater. */
  public void keepLeast(int sign, int at, Numbers other, int otherAt) {
    if (other.packed[otherAt] != Packed.MISSING
        && (packed[at] == Packed.MISSING || sign * compare(at, other, otherAt) > 0)) {
      replace(at, other, otherAt);
    }
  }

  /** Does {@link #add} for a column's rows {@code [start, end)}, at their places plus an offset. */
  public void addAll(int[] places, int offset, Numbers column, int start, int end) {
    boolean areSmall = column.large.isEmpty();
    int row = start;
    // Files that leave out trailing zeros have many scales, and are better served by the other
    // loop.
    for (int unlike = 0; areSmall && unlike < FEW_UNLIKE && row < end; unlike++) {
      if ((row = addWhileAlike(places, offset, column.packed, row, end)) < end) {
        add(places[row] + offset, column, row++);
      }
    }
    while ((row = addWhileSmall(places, offset, column.packed, row, end)) < end) {
      add(places[row] + offset, column, row++);
    }
  }

  /** The same for {@link #keepLeast}. */
  public void keepAllLeast(int sign, int[] places, int offset, Numbers column, int start, int end) {
    for (int row = start; row < end; row++) {
      row =
          column.large.isEmpty() ? skipLosers(sign, places, offset, column.packed, row, end) : row;
      if (row < end) {
        keepLeast(sign, places[row] + offset, column, row);
      }
    }
  }

  /** Returns the first row whose number has another scale than its sum, or makes that large. */
  private int addWhileAlike(int[] places, int offset, long[] numbers, int start, int end) {
    long[] sums = packed;
    int row = start;
    try {
      for (; row < end; row++) {
        int at = places[row] + offset;
        long number = numbers[row];
        if (Packed.tag(sums[at] ^ number) == 0) {
          sums[at] = Math.addExact(sums[at], number & ~Packed.TAG);
        } else if (sums[at] == Packed.MISSING) {
          sums[at] = number;
        } else {
          break;
        }
      }
    } catch (ArithmeticException tooLarge) {
      // It happens once for a sum. Any other test would take a third of the loop's time.
    }
    return row;
  }

  /** Returns the first row whose number or sum is not small. */
  private int addWhileSmall(int[] places, int offset, long[] numbers, int start, int end) {
    long[] sums = packed;
    for (int row = start; row < end; row++) {
      int at = places[row] + offset;
      long number = numbers[row];
      long sum = Packed.sum(Packed.orZero(sums[at]), Packed.orZero(number));
      if (sum == Packed.NONE) {
        return row;
      }
      sums[at] = (sums[at] | number) == Packed.MISSING ? Packed.MISSING : sum;
    }
    return end;
  }

  /** Returns the first row whose number may be less than the least so far. */
  private int skipLosers(int sign, int[] places, int offset, long[] numbers, int start, int end) {
    long[] least = packed;
    long flipped = sign >> 1;
    for (int row = start; row < end; row++) {
      long before = least[places[row] + offset];
      long number = numbers[row];
      if (((before ^ number) & Packed.TAG) != 0) {
        long lead = Packed.difference(number, before);
        if (number != Packed.MISSING && (lead == Packed.NONE || (lead ^ flipped) < 0)) {
          return row;
        }
      } else if ((number ^ flipped) < (before ^ flipped)) {
        return row;
      }
    }
    return end;
  }

  /** Of two numbers that are not missing. */
  public int compare(int at, Numbers other, int otherAt) {
    long difference = Packed.difference(packed[at], other.packed[otherAt]);
    return difference == Packed.NONE
        ? exact(at).compareTo(other.exact(otherAt))
        : Long.signum(Packed.unscaled(difference));
  }

  private static long digitsOf(BigDecimal value) {
    return Math.max(0, (long) value.precision() - value.scale()) + Math.max(0, value.scale());
  }

  private void replace(int at, Numbers other, int otherAt) {
    if (other.isLarge(otherAt)) {
      setLarge(at, other.exact(otherAt));
    } else {
      packed[at] = other.packed[otherAt];
    }
  }

  private void setLarge(int at, BigDecimal value) {
    if (isLarge(at)) {
      largeAt(at).set(value);
    } else {
      packed[at] = refer(value);
    }
  }

  private long refer(BigDecimal value) {
    large.add(new LargeNumber(value));
    return (large.size() - 1L) << Packed.TAG_BITS | Packed.LARGE;
  }

  /** A number that is not missing. */
  public BigDecimal exact(int at) {
    return isLarge(at)
        ? largeAt(at).value()
        : BigDecimal.valueOf(Packed.unscaled(packed[at]), Packed.scale(packed[at]));
  }

  private boolean isLarge(int at) {
    return Packed.tag(packed[at]) == Packed.LARGE;
  }

  private LargeNumber largeAt(int at) {
    return large.get((int) Packed.unscaled(packed[at]));
  }
}
