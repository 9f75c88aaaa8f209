package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.SortBytesComparator;
import java.util.Arrays;

/** Sorts by {@link Digits}: first by each key's first, then each run of equal ones by the next. */
final class RadixSorter implements RecordSorter {
  /** Past this many digits, keys that still tie are left to the comparator. */
  private static final int MAX_LEVELS = 64;

  /** A digit that does not continue, which marks a run as settled. */
  private static final long SETTLED = 0;

  private final SortBytesComparator order;
  private final int maxRecords;
  private final Bytes sortBytes = new Bytes();
  private final Bytes firstKey = new Bytes();
  private final SortMemory memory;
  private ArenaCursor cursor = new ArenaCursor(new byte[0]);
  private long[] digits;
  private int[] records;
  private int count;
  private int sortedCount;

  /** How many bytes all the sorted keys start with. */
  private int shared;

  RadixSorter(SortBytesComparator order, int maxRecords, SortMemory memory) {
    this.order = order;
    this.maxRecords = maxRecords;
    this.memory = memory;
    digits = memory.digits;
    records = memory.records;
  }

  @Override
  public boolean add(byte[] arena, int start) {
    if (count == records.length) {
      records = Arrays.copyOf(records, (int) Math.min(maxRecords, 8L * count));
    }
    records[count] = start;
    return ++count < maxRecords;
  }

  @Override
  public int[] sort(byte[] arena) {
    cursor = new ArenaCursor(arena);
    digits = digits.length < count ? new long[Math.min(records.length, count + count / 8)] : digits;
    memory.digits = digits;
    memory.records = records;
    sortedCount = count;
    count = 0;
    shared = commonPrefix(0, sortedCount);
    if (sortedCount > 1) {
      loadDigits(0, sortedCount, shared);
      memory.digitSort.sort(digits, records, 0, sortedCount);
    }
    return records;
  }

  @Override
  public void settle(int from, int to) {
    int start = from;
    while (start > 0 && Digits.continues(digits[start]) && digits[start - 1] == digits[start]) {
      start--;
    }
    for (int end; start < to; start = end) {
      boolean continues = Digits.continues(digits[start]);
      end = continues ? endOfRun(start, sortedCount) : start + 1;
      if (end - start > 1) {
        breakTie(start, end, shared + Digits.BYTES, 1);
        for (int index = start; index < end; index++) {
          digits[index] = SETTLED;
        }
      }
    }
  }

  private int endOfRun(int start, int to) {
    int end = start + 1;
    while (end < to && digits[end] == digits[start]) {
      end++;
    }
    return end;
  }

  /** Sorts records that agree in their first {@code depth} bytes, and whose next digits are set. */
  private void sortRange(int from, int to, int depth, int level) {
    memory.digitSort.sort(digits, records, from, to);
    for (int start = from, end; start < to; start = end) {
      end = endOfRun(start, to);
      if (end - start > 1 && Digits.continues(digits[start])) {
        breakTie(start, end, depth + Digits.BYTES, level + 1);
      }
    }
  }

  private void breakTie(int from, int to, int depth, int level) {
    if (level == MAX_LEVELS) {
      sortByComparing(cursor.bytes, from, to);
      return;
    }
    int differsAt = depth;
    if (!loadDigits(from, to, depth)) {
      if (!Digits.continues(digits[from])) {
        return;
      }
      differsAt = commonPrefix(from, to);
      if (!loadDigits(from, to, differsAt)) {
        return;
      }
    }
    sortRange(from, to, differsAt, level);
  }

  /** Returns whether any two of the digits differ. */
  private boolean loadDigits(int from, int to, int depth) {
    long varying = 0;
    for (int batch = from; batch < to; batch += ArenaCursor.TOUCHED_AHEAD) {
      int end = Math.min(to, batch + ArenaCursor.TOUCHED_AHEAD);
      if (to - from > ArenaCursor.TOUCHED_AHEAD) {
        cursor.touch(records, batch, end);
      }
      varying |= loadBatch(batch, end, depth, from);
    }
    return varying != 0;
  }

  private long loadBatch(int from, int to, int depth, int first) {
    long varying = 0;
    for (int index = from; index < to; index++) {
      digits[index] = Digits.at(sortBytesOf(index, sortBytes), depth);
      varying |= digits[index] ^ digits[first];
    }
    return varying;
  }

  private int commonPrefix(int from, int to) {
    if (to - from < 2) {
      return 0;
    }
    int common = sortBytesOf(from, firstKey).length();
    int first = firstKey.from();
    for (int index = from + 1; index < to && common > 0; index++) {
      Bytes other = sortBytesOf(index, sortBytes);
      int otherTo = other.from() + Math.min(common, other.length());
      int mismatch =
          Arrays.mismatch(
              firstKey.array(), first, first + common, other.array(), other.from(), otherTo);
      common = mismatch < 0 ? common : mismatch;
    }
    return common;
  }

  private void sortByComparing(byte[] arena, int from, int to) {
    ArenaCursor a = new ArenaCursor(arena);
    ArenaCursor b = new ArenaCursor(arena);
    IntSort.sort(
        records,
        from,
        to,
        (first, second) -> {
          a.moveTo(first);
          b.moveTo(second);
          return order.compare(
              arena, a.keyFrom, a.keyTo - a.keyFrom, arena, b.keyFrom, b.keyTo - b.keyFrom);
        });
  }

  private Bytes sortBytesOf(int index, Bytes into) {
    cursor.moveTo(records[index]);
    order.sortBytes(cursor.bytes, cursor.keyFrom, cursor.keyTo, into);
    return into;
  }
}
