package io.mrspec.core.internal.batch;

import java.util.concurrent.ThreadLocalRandom;

/** Finds the number of a rank in time that grows with the count, and no faster. */
final class QuickSelect {
  /** Where equal numbers lie. */
  record Run(int start, int end) {}

  private QuickSelect() {}

  /** Moves the numbers that equal that of a rank to where sorting would put them. */
  static Run runAt(long[] numbers, int count, int rank) {
    int from = 0;
    int to = count;
    while (true) {
      long pivot = numbers[ThreadLocalRandom.current().nextInt(from, to)];
      int less = moveLessAhead(numbers, from, to, pivot);
      if (rank < less) {
        to = less;
      } else if (less > from) {
        from = less;
      } else {
        int end = pivot == Long.MAX_VALUE ? to : moveLessAhead(numbers, from, to, pivot + 1);
        if (rank < end) {
          return new Run(from, end);
        }
        from = end;
      }
    }
  }

  /** Returns where the others start. It has no branch, which would be a guess each time. */
  private static int moveLessAhead(long[] numbers, int from, int to, long pivot) {
    int others = from;
    for (int index = from; index < to; index++) {
      long number = numbers[index];
      numbers[index] = numbers[others];
      numbers[others] = number;
      long difference = number - pivot;
      others += (int) ((difference ^ ((number ^ pivot) & (difference ^ number))) >>> 63);
    }
    return others;
  }
}
