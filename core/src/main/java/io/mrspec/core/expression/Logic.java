package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Vector;
import java.util.List;

/** SQL's logic of true, false and missing. */
enum Logic implements Operation {
  AND,
  OR,
  NOT,
  IS_NULL;

  static final long FALSE = Packed.of(0, 0);
  static final long TRUE = Packed.of(1, 0);

  static long of(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  /** Lists the rows that are true, which it may do in place, and returns their number. */
  static int keepTrue(long[] truths, int[] rows, int count, int[] kept) {
    int size = 0;
    for (int at = 0; at < count; at++) {
      int row = rows[at];
      kept[size] = row;
      size += (int) Packed.unscaled(truths[row]);
    }
    return size;
  }

  @Override
  public String sql() {
    return Operation.super.sql().replace('_', ' ');
  }

  @Override
  public List<String> signatures() {
    return List.of(
        switch (this) {
          case AND, OR -> "boolean, boolean... -> boolean";
          case NOT -> "boolean -> boolean";
          case IS_NULL -> "any -> boolean";
        });
  }

  @Override
  public boolean isLazy() {
    return this == AND || this == OR;
  }

  @Override
  public Kernel kernel(Node node) {
    long[] results = node.numbers().packed();
    Node input = node.input(0);
    Vector values = input.values();
    return switch (this) {
      case AND -> untilSettled(node, FALSE, TRUE);
      case OR -> untilSettled(node, TRUE, FALSE);
      case NOT ->
          (rows, count) -> {
            long[] truths = input.numbers().packed();
            for (int at = 0; at < count; at++) {
              long truth = truths[rows[at]];
              results[rows[at]] = truth == Packed.MISSING ? truth : truth ^ TRUE ^ FALSE;
            }
          };
      case IS_NULL ->
          (rows, count) -> {
            for (int at = 0; at < count; at++) {
              results[rows[at]] = of(values.isMissing(rows[at]));
            }
          };
    };
  }

  /** A term sees only the rows that those before it left open. */
  private static Kernel untilSettled(Node node, long settling, long neutral) {
    Node[] terms = node.inputs();
    long[] results = node.numbers().packed();
    int[] open = node.newRows();
    return (rows, count) -> {
      for (int at = 0; at < count; at++) {
        open[at] = rows[at];
        results[rows[at]] = neutral;
      }
      int left = count;
      for (Node term : terms) {
        term.evaluate(open, left);
        long[] truths = term.numbers().packed();
        int still = 0;
        for (int at = 0; at < left; at++) {
          int row = open[at];
          long truth = truths[row];
          results[row] = truth == neutral ? results[row] : truth;
          open[still] = row;
          still += truth == settling ? 0 : 1;
        }
        left = still;
      }
    };
  }
}
