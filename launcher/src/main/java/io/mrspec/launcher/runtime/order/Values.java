package io.mrspec.launcher.runtime.order;

import io.mrspec.launcher.runtime.order.KeyField.Kind;
import java.util.HashMap;
import java.util.Map;

/**
 * What stands for a value while code is followed for any two keys. An {@code Integer} stands for
 * itself. A <em>side</em> is 1 for the first key, and -1 for the second.
 */
final class Values {
  /** May be stored and passed on, but never looked at. */
  static final Object UNKNOWN = new Object();

  /** A field of one key, boxed or not. */
  record Term(int side, KeyField field) {
    static Term ofInt(int side, Sum value) {
      return new Term(side, KeyField.number(Kind.INT, value));
    }
  }

  /** A comparison's result that is not 0. Only its sign is known, and that it can be negated. */
  record Sign(int sign) {}

  /** The array in which a key lies. */
  record KeyArray(int side) {}

  /** The {@code DataInput} over a key. */
  static final class Input {
    final int side;
    Sum place = Sum.of(Sum.START);

    Input(int side) {
      this.side = side;
    }
  }

  /** An object of just this class. */
  static final class Instance {
    final Class<?> type;
    final Map<Object, Object> fields = new HashMap<>();
    boolean isInAField;

    Instance(Class<?> type) {
      this.type = type;
    }

    /** A key's object is used again, so only the objects that it holds are as they were made. */
    void forgetContents() {
      fields.values().removeIf(value -> !(value instanceof Instance));
      fields.values().forEach(held -> ((Instance) held).forgetContents());
    }
  }

  private Values() {}

  /** An int of one side, or a constant. */
  static Sum sumOf(Object value, int side) {
    if (value instanceof Integer constant) {
      return Sum.ZERO.plus(constant);
    }
    Term term = Unproven.unlessIs(Term.class, value);
    Unproven.unless(term.side == side && term.field.kind() == Kind.INT);
    return term.field.value();
  }

  /** {@code left + times * right}, as ints wrap. */
  static Object add(Object left, int times, Object right) {
    if (left instanceof Integer a && right instanceof Integer b) {
      return a + times * b;
    }
    if (right instanceof Sign sign) {
      Unproven.unless(left.equals(0) && Math.abs(times) == 1);
      return new Sign(times * sign.sign);
    }
    int side = Unproven.unlessIs(Term.class, left instanceof Term ? left : right).side;
    return Term.ofInt(side, sumOf(left, side).plus(times, sumOf(right, side)));
  }
}
