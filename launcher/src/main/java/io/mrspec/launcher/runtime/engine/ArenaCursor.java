package io.mrspec.launcher.runtime.engine;

import org.jspecify.annotations.Nullable;

/** Walks records in one array, in a given order. With no order it serves to look at any record. */
final class ArenaCursor extends RecordCursor {
  static final int TOUCHED_AHEAD = 256;

  /** A record's byte so far in is touched too, since it may lie in the next cache line. */
  private static final int USUAL_BYTES = 31;

  private final @Nullable RecordSorter sorter;

  private final int[] order;
  private final int to;
  private int next;
  private int touchedTo;

  @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
  private int touched;

  ArenaCursor(byte[] arena) {
    this(arena, new int[0], 0, 0);
  }

  ArenaCursor(byte[] arena, int[] order, int from, int to) {
    this(arena, order, from, to, null);
  }

  /** Has the sorter settle each stretch of its order as the cursor comes to it. */
  ArenaCursor(byte[] arena, int[] order, int from, int to, @Nullable RecordSorter sorter) {
    this.sorter = sorter;
    this.bytes = arena;
    this.order = order;
    this.next = from;
    this.touchedTo = from;
    this.to = to;
  }

  @Override
  boolean next() {
    if (next == touchedTo) {
      if (next == to) {
        return false;
      }
      touchedTo = Math.min(to, next + TOUCHED_AHEAD);
      touch(order, next, touchedTo);
      if (sorter != null) {
        sorter.settle(next, touchedTo);
      }
    }
    moveTo(order[next++]);
    return true;
  }

  /** Reads a byte of each record in a tight loop, so that their cache misses overlap. */
  void touch(int[] records, int from, int until) {
    int sum = 0;
    for (int index = from; index < until; index++) {
      sum +=
          bytes[records[index]] + bytes[Math.min(records[index] + USUAL_BYTES, bytes.length - 1)];
    }
    touched = sum;
  }
}
