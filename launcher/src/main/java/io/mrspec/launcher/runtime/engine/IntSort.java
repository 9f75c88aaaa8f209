package io.mrspec.launcher.runtime.engine;

import java.util.function.IntBinaryOperator;

/**
 * A stable merge sort of ints by a comparator, which the JDK lacks. It makes few comparisons, and
 * ends whatever the comparator answers.
 */
final class IntSort {
  private IntSort() {}

  static void sort(int[] items, int from, int to, IntBinaryOperator comparator) {
    sort(items, from, to, new int[(to - from + 1) / 2], comparator);
  }

  private static void sort(
      int[] items, int from, int to, int[] spare, IntBinaryOperator comparator) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    sort(items, from, middle, spare, comparator);
    sort(items, middle, to, spare, comparator);
    int leftCount = middle - from;
    System.arraycopy(items, from, spare, 0, leftCount);
    int left = 0;
    int place = from;
    for (int right = middle; left < leftCount && right < to; place++) {
      items[place] =
          comparator.applyAsInt(spare[left], items[right]) <= 0 ? spare[left++] : items[right++];
    }
    System.arraycopy(spare, left, items, place, leftCount - left);
  }
}
