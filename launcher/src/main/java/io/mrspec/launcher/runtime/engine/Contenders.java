package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.internal.batch.KeyedBatch;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.internal.hash.KeyTable;
import java.util.Arrays;

/**
 * Picks the rows that may be among the first few of their group, so that no other is shuffled. A
 * row is passed over once this task has written enough rows of its group that come before it.
 *
 * <p>A row's <em>rank</em> is the first eight bytes that order it in its group: a greater rank
 * comes later. Each group has a heap of the best ranks written, with the worst on top.
 *
 * <pre>a group's two numbers: [top, once the heap is full][heap's start: 32 bits | size: 32 bits]
 * </pre>
 */
final class Contenders {
  private static final long MAX_BUDGET = 96 << 20;

  /** With a greater limit, few rows would be passed over. */
  static final int MAX_LIMIT = 1 << 16;

  private static final int FIRST_HEAP_SIZE = 4;

  private final int limit;
  private final int maxRanks;
  private final KeyTable keys;
  private final int[] chosen = new int[KeyTable.BATCH];
  private long[] heaps = new long[1 << 10];
  private int heapsEnd;
  private long seen;
  private long passedOver;
  private boolean gaveUp;

  Contenders(int limit, long taskBudget) {
    long budget = Math.min(MAX_BUDGET, taskBudget / 2);
    this.limit = limit;
    maxRanks = (int) (budget / 3 / Long.BYTES);
    keys = new KeyTable(2, budget * 2 / 3);
  }

  /** Whether keys repeat so seldom that all rows had better be written. */
  boolean gaveUp() {
    return gaveUp;
  }

  /** Picks among the records of a batch, and returns how many. They must then be written. */
  int choose(KeyedBatch batch) {
    Texts rows = batch.keys();
    int[] groupEnds = batch.groupEnds();
    int size = batch.size();
    int[] places = keys.locate(rows.bytes(), rows.from, groupEnds, 0, size);
    long[] numbers = keys.numbers();
    int count = 0;
    for (int row = 0; row < size; row++) {
      int place = places[row];
      int start = Math.min(groupEnds[row] + 1, rows.to[row]);
      long rank =
          Long.reverseBytes(EightBytes.word(rows.bytes(), start, rows.to[row])) ^ Long.MIN_VALUE;
      if (place == KeyTable.NOWHERE) {
        chosen[count++] = row;
      } else if ((int) numbers[place + 1] < limit || rank <= numbers[place]) {
        admit(numbers, place, rank);
        chosen[count++] = row;
      }
    }
    seen += size;
    passedOver += size - count;
    if (!keys.makeRoom() || heapsEnd > maxRanks) {
      startAfresh();
    }
    return count;
  }

  /** A row that was just picked. */
  int chosen(int index) {
    return chosen[index];
  }

  private void admit(long[] numbers, int place, long rank) {
    int start = (int) (numbers[place + 1] >>> 32);
    int size = (int) numbers[place + 1];
    if (size == limit) {
      replaceTop(start, size, rank);
    } else {
      if (size == 0 || (size >= FIRST_HEAP_SIZE && Integer.bitCount(size) == 1)) {
        start = move(start, size, Math.min(limit, Math.max(FIRST_HEAP_SIZE, 2 * size)));
      }
      append(start, size++, rank);
    }
    numbers[place] = heaps[start];
    numbers[place + 1] = (long) start << 32 | size;
  }

  /** Gives a heap more room at the end of all, and returns where. */
  private int move(int start, int size, int capacity) {
    if (heapsEnd + capacity > heaps.length) {
      heaps = Arrays.copyOf(heaps, (heapsEnd + capacity) / 2 * 3);
    }
    System.arraycopy(heaps, start, heaps, heapsEnd, size);
    heapsEnd += capacity;
    return heapsEnd - capacity;
  }

  private void append(int start, int size, long rank) {
    int node = size;
    for (; node > 0 && heaps[start + (node - 1) / 2] < rank; node = (node - 1) / 2) {
      heaps[start + node] = heaps[start + (node - 1) / 2];
    }
    heaps[start + node] = rank;
  }

  private void replaceTop(int start, int size, long rank) {
    int node = 0;
    for (int child = 1; child < size; node = child, child = 2 * node + 1) {
      child += child + 1 < size && heaps[start + child + 1] > heaps[start + child] ? 1 : 0;
      if (heaps[start + child] <= rank) {
        break;
      }
      heaps[start + node] = heaps[start + child];
    }
    heaps[start + node] = rank;
  }

  private void startAfresh() {
    gaveUp = passedOver < seen / 4;
    keys.clear();
    heapsEnd = 0;
    seen = 0;
    passedOver = 0;
  }
}
