package io.mrspec.launcher.runtime.order;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A whole number that follows from a serialized key: a sum of multiples of its <em>numbers</em>.
 * Those are 1, where the key starts in its array, its length, and then what each {@link Read}
 * gives.
 *
 * @param factors for each number, with no zeros at the end
 */
record Sum(List<Integer> factors) {
  static final int ONE = 0;
  static final int START = 1;
  static final int LENGTH = 2;
  static final int FIRST_READ = 3;
  static final Sum ZERO = new Sum(List.of());

  static Sum of(int number) {
    List<Integer> factors = new ArrayList<>(Collections.nCopies(number, 0));
    factors.add(1);
    return new Sum(factors);
  }

  Sum plus(int constant) {
    return plus(constant, of(ONE));
  }

  Sum plus(int times, Sum other) {
    List<Integer> sums = new ArrayList<>();
    for (int number = 0; number < Math.max(factors.size(), other.factors.size()); number++) {
      sums.add(factorOf(number) + times * other.factorOf(number));
    }
    while (!sums.isEmpty() && sums.get(sums.size() - 1) == 0) {
      sums.remove(sums.size() - 1);
    }
    return new Sum(sums);
  }

  int factorOf(int number) {
    return number < factors.size() ? factors.get(number) : 0;
  }

  /** False only if it is a constant that is not, or the key's length. */
  boolean mayBeNegative() {
    return !equals(of(LENGTH)) && (factors.size() > 1 || factorOf(ONE) < 0);
  }

  /** Itself, if it is a place that moves with the key. */
  Sum asPlace() {
    Unproven.unless(factorOf(START) == 1);
    return this;
  }

  /** Itself, if it is the same wherever the key lies. */
  Sum asAmount() {
    Unproven.unless(factorOf(START) == 0);
    return this;
  }
}
