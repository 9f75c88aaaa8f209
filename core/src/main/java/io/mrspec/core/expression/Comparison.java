package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import java.util.List;
import java.util.stream.IntStream;

/** Compares values of one type. */
enum Comparison implements Operation {
  LESS("<", 0b001),
  EQUAL("=", 0b010),
  AT_MOST("<=", 0b011),
  GREATER(">", 0b100),
  UNEQUAL("<>", 0b101),
  AT_LEAST(">=", 0b110),
  DISTINCT("is distinct from", 0b101),
  /** All its arguments but the first are constants. */
  IN("in", 0b010);

  private final String sql;

  /** From the lowest bit: whether it is true if the first is less, equal, or greater. */
  private final int truths;

  Comparison(String sql, int truths) {
    this.sql = sql;
    this.truths = truths;
  }

  @Override
  public String sql() {
    return sql;
  }

  @Override
  public List<String> signatures() {
    return List.of(this == IN ? "any, any... -> boolean" : "any, any -> boolean");
  }

  @Override
  public Kernel kernel(Node node) {
    Vector left = node.input(0).values();
    long[] results = node.numbers().packed();
    if (this == IN) {
      Kernel search = search(node, left, results);
      return left instanceof Texts ? TextAmong.orElse(node, true, search) : search;
    }
    Vector right = node.input(1).values();
    if (this != DISTINCT && left instanceof Numbers ones) {
      return (rows, count) -> numbers(ones, (Numbers) right, results, rows, count);
    }
    Kernel general = general(left, right, results);
    return (this == EQUAL || this == UNEQUAL) && left instanceof Texts
        ? TextAmong.orElse(node, this == EQUAL, general)
        : general;
  }

  private Kernel general(Vector left, Vector right, long[] results) {
    RowOrder order = RowOrder.between(left, right);
    return (rows, count) -> {
      for (int at = 0; at < count; at++) {
        int row = rows[at];
        if (left.isMissing(row) || right.isMissing(row)) {
          results[row] =
              this == DISTINCT
                  ? Logic.of(left.isMissing(row) != right.isMissing(row))
                  : Packed.MISSING;
        } else {
          results[row] = truthOf(order.compare(row, row));
        }
      }
    };
  }

  private void numbers(Numbers left, Numbers right, long[] results, int[] rows, int count) {
    long[] ones = left.packed();
    long[] others = right.packed();
    if (AlikeNumbers.add(ones, -1, others, results, rows, count)) {
      judgeDifferences(results, rows[0], rows[count - 1] + 1);
      return;
    }
    for (int at = 0; at < count; at++) {
      int row = rows[at];
      long one = ones[row];
      long other = others[row];
      if (Packed.tag(one) == Packed.tag(other) && Packed.isSmall(one)) {
        results[row] = truthOf(Packed.unscaled(one) - Packed.unscaled(other));
      } else if (one == Packed.MISSING || other == Packed.MISSING) {
        results[row] = Packed.MISSING;
      } else {
        results[row] = truthOf(left.compare(row, right, row));
      }
    }
  }

  /** Does {@link #truthOf} for small numbers, in a loop that becomes vector instructions. */
  private void judgeDifferences(long[] results, int start, int end) {
    long ifEqual = truthOf(0);
    long ifLess = truthOf(-1) ^ ifEqual;
    long ifGreater = truthOf(1) ^ ifEqual;
    for (int row = start; row < end; row++) {
      long difference = results[row];
      results[row] =
          ifEqual ^ (difference >> 63 & ifLess) ^ ((Packed.TAG - difference) >> 63 & ifGreater);
    }
  }

  /** With no branch, which a filter's rows would mislead. */
  private long truthOf(long difference) {
    return Logic.FALSE | (long) (truths >> (Long.signum(difference) + 1) & 1) << Packed.TAG_BITS;
  }

  private static Kernel search(Node node, Vector sought, long[] results) {
    List<Expression> list = node.expression().arguments().subList(1, node.arity());
    Vector members = list.get(0).type().newVector(list.size());
    for (int index = 0; index < list.size(); index++) {
      Boxing.set(list.get(index).type(), members, index, list.get(index).value());
    }
    int[] sorted =
        IntStream.range(0, list.size())
            .filter(index -> !members.isMissing(index))
            .boxed()
            .sorted(RowOrder.between(members, members)::compare)
            .mapToInt(Integer::intValue)
            .toArray();
    long absent = sorted.length < list.size() ? Packed.MISSING : Logic.FALSE;
    RowOrder order = RowOrder.between(sought, members);
    return (rows, count) -> {
      for (int at = 0; at < count; at++) {
        int row = rows[at];
        results[row] =
            sought.isMissing(row)
                ? Packed.MISSING
                : isAmong(order, row, sorted) ? Logic.TRUE : absent;
      }
    };
  }

  private static boolean isAmong(RowOrder order, int row, int[] sorted) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int side = order.compare(row, sorted[middle]);
      if (side == 0) {
        return true;
      } else if (side < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return false;
  }
}
