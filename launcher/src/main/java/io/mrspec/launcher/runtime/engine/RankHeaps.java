package io.mrspec.launcher.runtime.engine;

import java.util.Arrays;

/**
 * Keeps the best few ranks of each group in a heap, with the worst on top. A small heap lies among
 * its group's own numbers, where it costs no second wait for memory.
 *
 * <pre>a group's numbers: [heap's start: 32 bits | size: 32 bits][top][the rest of a small heap]...
 * </pre>
 */
final class RankHeaps {
  private static final int SMALL_LIMIT = 5;
  private static final int FIRST_HEAP_SIZE = 4;

  private final int limit;
  private long[] heaps = {};
  private int heapsEnd;

  RankHeaps(int limit) {
    this.limit = limit;
  }

  int numbersOfGroup() {
    return limit <= SMALL_LIMIT ? 1 + limit : 2;
  }

  /** 1 if fewer than the limit of the group's ranks are known to come before this one, else 0. */
  int contends(long[] numbers, int place, long rank) {
    return (int) (((int) numbers[place] - limit) | (rank - numbers[place + 1] - 1) >> 32) >>> 31;
  }

  void admit(long[] numbers, int place, long rank) {
    int size = (int) numbers[place];
    boolean isSmall = limit <= SMALL_LIMIT;
    int start = isSmall ? place + 1 : (int) (numbers[place] >>> 32);
    if (!isSmall
        && size < limit
        && (size == 0 || (size >= FIRST_HEAP_SIZE && Integer.bitCount(size) == 1))) {
      start = move(start, size, Math.min(limit, Math.max(FIRST_HEAP_SIZE, 2 * size)));
    }
    long[] heap = isSmall ? numbers : heaps;
    if (size < limit) {
      append(heap, start, size++, rank);
    } else if (rank < heap[start]) {
      replaceTop(heap, start, size, rank);
    }
    numbers[place + 1] = heap[start];
    numbers[place] = (long) start << 32 | size;
  }

  long bytes() {
    return (long) heapsEnd * Long.BYTES;
  }

  void clear() {
    heapsEnd = 0;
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

  private static void append(long[] heap, int start, int size, long rank) {
    int node = size;
    for (; node > 0 && heap[start + (node - 1) / 2] < rank; node = (node - 1) / 2) {
      heap[start + node] = heap[start + (node - 1) / 2];
    }
    heap[start + node] = rank;
  }

  private static void replaceTop(long[] heap, int start, int size, long rank) {
    int node = 0;
    for (int child = 1; child < size; node = child, child = 2 * node + 1) {
      child += child + 1 < size && heap[start + child + 1] > heap[start + child] ? 1 : 0;
      if (heap[start + child] <= rank) {
        break;
      }
      heap[start + node] = heap[start + child];
    }
    heap[start + node] = rank;
  }
}
