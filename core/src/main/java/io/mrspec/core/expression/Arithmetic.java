package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.util.List;

/** The operators of numbers and floats, and the days between dates. */
enum Arithmetic implements Operation {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  REMAINDER("%");

  private static final String NUMBERS = "number, number -> number";
  private static final String FLOATS = "float, float -> float";

  private final String sql;

  Arithmetic(String sql) {
    this.sql = sql;
  }

  @Override
  public String sql() {
    return sql;
  }

  @Override
  public List<String> signatures() {
    return switch (this) {
      case ADD -> List.of(NUMBERS, FLOATS, "date, number -> date", "number, date -> date");
      case SUBTRACT -> List.of(NUMBERS, FLOATS, "date, number -> date", "date, date -> number");
      case MULTIPLY, REMAINDER -> List.of(NUMBERS, FLOATS);
      case DIVIDE -> List.of(FLOATS);
    };
  }

  @Override
  public Kernel kernel(Node node) {
    Node left = node.input(0);
    Node right = node.input(1);
    if (node.type() == Column.Type.FLOAT) {
      return (rows, count) -> floats(left.floats(), right.floats(), node.floats(), rows, count);
    }
    if (node.type() == Column.Type.DATE) {
      return node.eachPresent(
          row ->
              node.setWhole(
                  row,
                  Times.checkedDay(apply((double) left.whole(row), (double) right.whole(row)))));
    }
    return (rows, count) -> {
      long[] ones = left.numbers().packed();
      long[] others = right.numbers().packed();
      long[] results = node.numbers().packed();
      if (allAlike(ones, others, results, rows, count)) {
        return;
      }
      for (int at = 0; (at = whileSmall(ones, others, results, rows, at, count)) < count; at++) {
        exactly(node, left.numbers(), right.numbers(), rows[at]);
      }
    };
  }

  private void floats(double[] ones, double[] others, double[] results, int[] rows, int count) {
    for (int at = 0; at < count; at++) {
      int row = rows[at];
      results[row] = apply(ones[row], others[row]);
    }
  }

  private double apply(double one, double other) {
    if (this == DIVIDE) {
      return other == 0 ? Double.NaN : one / other;
    }
    return this == MULTIPLY
        ? one * other
        : this == ADD ? one + other : this == SUBTRACT ? one - other : one % other;
  }

  private boolean allAlike(long[] ones, long[] others, long[] results, int[] rows, int count) {
    return this == MULTIPLY
        ? AlikeNumbers.multiply(ones, others, results, rows, count)
        : this != REMAINDER
            && AlikeNumbers.add(ones, this == ADD ? 1 : -1, others, results, rows, count);
  }

  /** Returns the index of the first row whose result is neither small nor missing. */
  private int whileSmall(
      long[] ones, long[] others, long[] results, int[] rows, int from, int count) {
    for (int at = from; at < count; at++) {
      int row = rows[at];
      long one = ones[row];
      long other = others[row];
      long result =
          this == MULTIPLY
              ? Packed.product(one, other)
              : this == ADD
                  ? Packed.sum(one, other)
                  : this == SUBTRACT ? Packed.difference(one, other) : remainder(one, other);
      if (result == Packed.NONE && one != Packed.MISSING && other != Packed.MISSING) {
        return at;
      }
      results[row] = result == Packed.NONE ? Packed.MISSING : result;
    }
    return count;
  }

  private static long remainder(long one, long other) {
    long left = Packed.alignedWith(one, other);
    long right = Packed.alignedWith(other, one);
    if (left == Packed.NONE || right == Packed.NONE) {
      return Packed.NONE;
    }
    return Packed.unscaled(right) == 0
        ? Packed.MISSING
        : Packed.of(Packed.unscaled(left) % Packed.unscaled(right), Packed.scale(left));
  }

  private void exactly(Node node, Numbers ones, Numbers others, int row) {
    BigDecimal one = ones.exact(row);
    BigDecimal other = others.exact(row);
    if (this == REMAINDER && other.signum() == 0) {
      node.values().setMissing(row);
      return;
    }
    BigDecimal result =
        switch (this) {
          case ADD -> one.add(other);
          case SUBTRACT -> one.subtract(other);
          case MULTIPLY -> one.multiply(other);
          case DIVIDE, REMAINDER -> one.remainder(other);
        };
    try {
      Exact.set(node.numbers(), row, result);
    } catch (BadRowException e) {
      node.fail(row, e.reason());
    }
  }
}
