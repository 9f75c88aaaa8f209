package io.mrspec.core.expression;

import io.mrspec.core.expression.Operation.Kernel;
import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A part of an expression, with its values in the rows of a batch. */
final class Node {
  private final Expression expression;
  private final Vector values;
  private final boolean ownsValues;
  private final Evaluation evaluation;
  private final @Nullable Node[] inputs;
  private final List<Node> inputsToEvaluate = new ArrayList<>();
  private final Bytes text = new Bytes(0);
  private @Nullable Kernel kernel;
  private @Nullable String brief;

  Node(Expression expression, Vector values, boolean ownsValues, Evaluation evaluation) {
    this.expression = expression;
    this.values = values;
    this.ownsValues = ownsValues;
    this.evaluation = evaluation;
    this.inputs = new Node[expression.arguments().size()];
  }

  /** Call it at most once for a batch. */
  void evaluate(int[] rows, int count) {
    if (expression.isLeaf() || count == 0) {
      return;
    }
    if (kernel == null) {
      kernel = expression.operation().kernel(this);
    }
    if (ownsValues) {
      values.clear(0);
    }
    for (Node input : inputsToEvaluate) {
      input.evaluate(rows, count);
    }
    kernel.run(rows, count);
  }

  Expression expression() {
    return expression;
  }

  Column.Type type() {
    return expression.type();
  }

  int arity() {
    return inputs.length;
  }

  /** Only the arguments that a kernel asks for as it is made are evaluated. */
  Node input(int index) {
    Node input = inputs[index];
    if (input == null) {
      input = inputs[index] = evaluation.nodeOf(expression.arguments().get(index));
      if (!input.expression.isLeaf() && !expression.operation().isLazy()) {
        inputsToEvaluate.add(input);
      }
    }
    return input;
  }

  Node[] inputs() {
    Node[] all = new Node[arity()];
    for (int index = 0; index < all.length; index++) {
      all[index] = input(index);
    }
    return all;
  }

  /** An argument that must be a text in quotes. */
  String setting(int index, String what) {
    if (expression.arguments().get(index).value() instanceof String setting) {
      return setting;
    }
    throw new BadRowException(what + " must be a text in quotes");
  }

  Vector values() {
    return values;
  }

  Numbers numbers() {
    return (Numbers) values;
  }

  double[] floats() {
    return ((Floats) values).values;
  }

  Texts texts() {
    return (Texts) values;
  }

  /** A view that is valid until the next call. */
  Bytes text(int row) {
    return texts().get(row, text);
  }

  /** A number that must be whole, or a date's days, or a timestamp's microseconds. */
  long whole(int row) {
    try {
      return numbers().whole(row);
    } catch (ArithmeticException e) {
      throw new BadRowException(
          numbers().exact(row).toPlainString() + " is not a whole number of 64 bits");
    }
  }

  void setWhole(int row, long whole) {
    numbers().setWhole(row, whole);
  }

  int[] newRows() {
    return new int[evaluation.capacity()];
  }

  void fail(int row, String reason) {
    if (brief == null) {
      brief = expression.brief();
    }
    values.setMissing(row);
    evaluation.fail(row, brief + ": " + reason);
  }

  /**
   * The kernel of a function that is missing wherever an argument is. The action gets every other
   * row, and may throw a {@link BadRowException}.
   */
  Kernel eachPresent(IntConsumer action) {
    Node[] arguments = inputs();
    int[] present = newRows();
    return (rows, count) -> {
      int left = count;
      System.arraycopy(rows, 0, present, 0, count);
      for (Node argument : arguments) {
        left =
            argument.expression.value() != null
                ? left
                : keepPresent(argument.values, present, left);
      }
      for (int at = 0; at < left; at++) {
        try {
          action.accept(present[at]);
        } catch (BadRowException e) {
          fail(present[at], e.reason());
        }
      }
    };
  }

  private int keepPresent(Vector argument, int[] rows, int count) {
    int kept = 0;
    for (int at = 0; at < count; at++) {
      int row = rows[at];
      if (argument instanceof Numbers numbers ? numbers.isMissing(row) : argument.isMissing(row)) {
        values.setMissing(row);
      } else {
        rows[kept++] = row;
      }
    }
    return kept;
  }
}
