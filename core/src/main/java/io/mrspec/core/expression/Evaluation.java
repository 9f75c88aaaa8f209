package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds an expression's nodes to the vectors of a batch, and gathers the rows that fail. */
final class Evaluation {
  private final Function<Column, Vector> vectors;
  private final Step.Failures failures;
  private final @Nullable String[] reasons;
  private boolean hasFailures;

  Evaluation(Function<Column, Vector> vectors, int capacity, Step.Failures failures) {
    this.vectors = vectors;
    this.failures = failures;
    this.reasons = new String[capacity];
  }

  /** Finds what is wrong with a call's constants. If they are all it has, gives its value. */
  static Expression checked(Expression call) {
    Evaluation trial =
        new Evaluation(
            column -> column.type().newVector(1),
            1,
            (row, reason) -> {
              throw new ExpressionException(reason);
            });
    boolean folds = !(call.operation() instanceof InstalledFunction);
    for (Expression argument : call.arguments()) {
      folds &= argument.isConstant();
    }
    try {
      if (!folds) {
        call.operation().kernel(trial.nodeOf(call));
        return call;
      }
      Vector value = call.type().newVector(1);
      trial.filling(call, value).apply(new int[1], 1);
      return Expression.constant(call.type(), Boxing.get(call.type(), value, 0));
    } catch (BadRowException e) {
      throw new ExpressionException(call.brief() + ": " + e.reason());
    }
  }

  Step filling(Expression expression, Vector target) {
    if (expression.isLeaf()) {
      Vector source = nodeOf(expression).values();
      return (rows, count) -> {
        Choice.copy(source, target, rows, count);
        return count;
      };
    }
    Node root = new Node(expression, target, false, this);
    return (rows, count) -> {
      root.evaluate(rows, count);
      return dropFailed(rows, count);
    };
  }

  /** Each term sees only the rows for which those before it are true. */
  Step filtering(List<Expression> terms) {
    Node[] nodes = terms.stream().map(this::nodeOf).toArray(Node[]::new);
    return (rows, count) -> {
      int left = count;
      for (Node term : nodes) {
        term.evaluate(rows, left);
        left = Logic.keepTrue(term.numbers().packed(), rows, dropFailed(rows, left), rows);
      }
      return left;
    };
  }

  Node nodeOf(Expression expression) {
    Vector values =
        expression.asColumn().map(vectors).orElseGet(() -> expression.type().newVector(capacity()));
    if (expression.isConstant()) {
      Boxing.set(expression.type(), values, 0, expression.value());
      for (int row = 1; row < capacity(); row++) {
        values.copy(row, values, 0);
      }
    }
    return new Node(expression, values, true, this);
  }

  int capacity() {
    return reasons.length;
  }

  /** The row goes on as a missing value, so only its first reason is a true one. */
  void fail(int row, String reason) {
    if (reasons[row] == null) {
      reasons[row] = reason;
    }
    hasFailures = true;
  }

  private int dropFailed(int[] rows, int count) {
    if (!hasFailures) {
      return count;
    }
    hasFailures = false;
    int kept = 0;
    for (int at = 0; at < count; at++) {
      int row = rows[at];
      String reason = reasons[row];
      if (reason == null) {
        rows[kept++] = row;
      } else {
        reasons[row] = null;
        failures.fail(row, reason);
      }
    }
    return kept;
  }
}
