package io.mrspec.core.expression;

/** An expression that is bound to a batch. It is for one thread. */
public interface Step {
  /** Hears of each row for which an expression has no value, such as a cast that fails. */
  interface Failures {
    void fail(int row, String reason);
  }

  /**
   * Works on the first {@code count} of some rows, whose indexes rise, and moves those that remain
   * to the front. A row that fails is reported once, and does not remain.
   *
   * @return how many remain
   */
  int apply(int[] rows, int count);
}
