package io.mrspec.launcher.engine;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.SortBytesComparator;
import java.util.Arrays;

/** Sorts by {@link Digits}: first by each key's first, then each run of equal ones by the next. */
final class RadixSorter implements RecordSorter {
  /** Past this many digits, keys that still tie are left to the comparator. */
  private static final int MAX_LEVELS = 64;

  private static final int TOUCHED_AHEAD = 64;

  private final SortBytesComparator order;
  private final int maxRecords;
  private final Bytes sortBytes = new Bytes();
  private final Bytes firstKey = new Bytes();
  private final DigitSort digitSort = new DigitSort();
  private long[] digits = new long[1 << 10];
  private int[] records = new int[digits.length];
  private int count;

  RadixSorter(SortBytesComparator order, int maxRecords) {
    this.order = order;
    this.maxRecords = maxRecords;
  }

  @Override
  public boolean add(RecordCursor record) {
    if (count == digits.length) {
      int capacity = (int) Math.min(maxRecords, 8L * count);
      digits = Arrays.copyOf(digits, capacity);
      records = Arrays.copyOf(records, capacity);
    }
    digits[count] = Digits.at(sortBytesOf(record), 0);
    records[count] = record.start;
    return ++count < maxRecords;
  }

  @Override
  public int[] sort(byte[] arena) {
    sortRange(new ArenaCursor(arena), 0, count, 0, 0);
    count = 0;
    return records;
  }

  /** Sorts records that agree in their first {@code depth} bytes, and whose next digits are set. */
  private void sortRange(ArenaCursor cursor, int from, int to, int depth, int level) {
    digitSort.sort(digits, records, from, to);
    for (int start = from, end; start < to; start = end) {
      long digit = digits[start];
      end = start + 1;
      while (end < to && digits[end] == digit) {
        end++;
      }
      if (end - start > 1 && Digits.continues(digit)) {
        breakTie(cursor, start, end, depth + Digits.BYTES, level + 1);
      }
    }
  }

  private void breakTie(ArenaCursor cursor, int from, int to, int depth, int level) {
    if (level == MAX_LEVELS) {
      sortByComparing(cursor.bytes, from, to);
      return;
    }
    int differsAt = depth;
    if (!loadDigits(cursor, from, to, depth)) {
      if (!Digits.continues(digits[from])) {
        return;
      }
      differsAt = commonPrefix(cursor, from, to);
      if (!loadDigits(cursor, from, to, differsAt)) {
        return;
      }
    }
    sortRange(cursor, from, to, differsAt, level);
  }

  /** Returns whether any two of the digits differ. */
  private boolean loadDigits(ArenaCursor cursor, int from, int to, int depth) {
    long varying = 0;
    for (int batch = from; batch < to; batch += TOUCHED_AHEAD) {
      int end = Math.min(to, batch + TOUCHED_AHEAD);
      cursor.touch(records, batch, end);
      for (int index = batch; index < end; index++) {
        cursor.moveTo(records[index]);
        digits[index] = Digits.at(sortBytesOf(cursor), depth);
        varying |= digits[index] ^ digits[from];
      }
    }
    return varying != 0;
  }

  private int commonPrefix(ArenaCursor cursor, int from, int to) {
    cursor.moveTo(records[from]);
    int common = firstKey.clear().append(sortBytesOf(cursor)).length();
    for (int index = from + 1; index < to; index++) {
      cursor.moveTo(records[index]);
      Bytes other = sortBytesOf(cursor);
      int otherTo = other.from() + Math.min(common, other.length());
      int mismatch =
          Arrays.mismatch(firstKey.array(), 0, common, other.array(), other.from(), otherTo);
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

  private Bytes sortBytesOf(RecordCursor record) {
    order.sortBytes(record.bytes, record.keyFrom, record.keyTo, sortBytes);
    return sortBytes;
  }
}
