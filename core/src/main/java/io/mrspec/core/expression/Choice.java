package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Vector;
import java.util.List;

/** Operations that give one of their arguments. */
enum Choice implements Operation {
  /** Conditions and results in turn, and at last the result for all other rows. */
  CASE,
  COALESCE,
  NULLIF,
  LEAST,
  GREATEST;

  static void copy(Vector source, Vector target, int[] rows, int count) {
    for (int at = 0; at < count; at++) {
      target.copy(rows[at], source, rows[at]);
    }
  }

  @Override
  public List<String> signatures() {
    return switch (this) {
      case CASE -> List.of();
      case NULLIF -> List.of("any, any -> any");
      case COALESCE, LEAST, GREATEST -> List.of("any... -> any");
    };
  }

  @Override
  public boolean isLazy() {
    return this == CASE || this == COALESCE;
  }

  @Override
  public Kernel kernel(Node node) {
    return switch (this) {
      case CASE -> firstTrue(node);
      case COALESCE -> firstPresent(node);
      case NULLIF -> unlessEqual(node.input(0).values(), node.input(1).values(), node.values());
      case LEAST -> extreme(node, -1);
      case GREATEST -> extreme(node, 1);
    };
  }

  private static Kernel firstTrue(Node node) {
    Node[] parts = node.inputs();
    int[] open = node.newRows();
    int[] taken = node.newRows();
    return (rows, count) -> {
      System.arraycopy(rows, 0, open, 0, count);
      int left = count;
      for (int part = 0; part + 1 < parts.length && left > 0; part += 2) {
        parts[part].evaluate(open, left);
        long[] truths = parts[part].numbers().packed();
        give(parts[part + 1], node, taken, Logic.keepTrue(truths, open, left, taken));
        int still = 0;
        for (int at = 0; at < left; at++) {
          int row = open[at];
          open[still] = row;
          still += 1 - (int) Packed.unscaled(truths[row]);
        }
        left = still;
      }
      give(parts[parts.length - 1], node, open, left);
    };
  }

  private static Kernel firstPresent(Node node) {
    Node[] options = node.inputs();
    int[] open = node.newRows();
    return (rows, count) -> {
      System.arraycopy(rows, 0, open, 0, count);
      int left = count;
      for (Node option : options) {
        give(option, node, open, left);
        int still = 0;
        for (int at = 0; at < left; at++) {
          if (option.values().isMissing(open[at])) {
            open[still++] = open[at];
          }
        }
        left = still;
      }
    };
  }

  private static void give(Node chosen, Node node, int[] rows, int count) {
    chosen.evaluate(rows, count);
    copy(chosen.values(), node.values(), rows, count);
  }

  private static Kernel unlessEqual(Vector values, Vector others, Vector results) {
    RowOrder order = RowOrder.between(values, others);
    return (rows, count) -> {
      for (int at = 0; at < count; at++) {
        int row = rows[at];
        if (values.isMissing(row) || (!others.isMissing(row) && order.compare(row, row) == 0)) {
          results.setMissing(row);
        } else {
          results.copy(row, values, row);
        }
      }
    };
  }

  /** Passes over missing values. */
  private static Kernel extreme(Node node, int sign) {
    Node[] options = node.inputs();
    Vector best = node.values();
    RowOrder[] orders = new RowOrder[options.length];
    for (int index = 0; index < options.length; index++) {
      orders[index] = RowOrder.between(options[index].values(), best);
    }
    return (rows, count) -> {
      copy(options[0].values(), best, rows, count);
      for (int index = 1; index < options.length; index++) {
        Vector next = options[index].values();
        for (int at = 0; at < count; at++) {
          int row = rows[at];
          if (!next.isMissing(row)
              && (best.isMissing(row) || sign * orders[index].compare(row, row) > 0)) {
            best.copy(row, next, row);
          }
        }
      }
    };
  }
}
