package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Floats;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;

/** Compares a value of one vector with a value of another. Neither is missing. */
interface RowOrder {
  int compare(int leftRow, int rightRow);

  static RowOrder between(Vector left, Vector right) {
    if (left instanceof Numbers ones) {
      return (one, other) -> ones.compare(one, (Numbers) right, other);
    }
    if (left instanceof Floats ones) {
      double[] others = ((Floats) right).values;
      // Adding zero makes -0.0 equal to 0.0.
      return (one, other) -> Double.compare(ones.values[one] + 0.0, others[other] + 0.0);
    }
    Bytes first = new Bytes(0);
    Bytes second = new Bytes(0);
    return (one, other) ->
        ((Texts) left).get(one, first).compare(((Texts) right).get(other, second));
  }
}
