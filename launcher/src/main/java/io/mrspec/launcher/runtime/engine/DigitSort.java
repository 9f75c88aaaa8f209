package io.mrspec.launcher.runtime.engine;

import java.util.Arrays;

/** Sorts signed longs, each with an int that travels with it: MSD radix, then insertion. */
final class DigitSort {
  private static final int INSERTION_LIMIT = 20;
  private static final int MAX_BITS = 14;

  private long[] spareDigits = new long[0];
  private int[] spareItems = new int[0];

  /** The end of each bucket, for each level of recursion. A level takes at least one bit. */
  private final int[][] bucketEnds = new int[Long.SIZE][];

  void sort(long[] digits, int[] items, int from, int to) {
    if (spareDigits.length < to - from) {
      int capacity = Math.min(digits.length, 2 * (to - from));
      spareDigits = new long[capacity];
      spareItems = new int[capacity];
    }
    if (to - from > INSERTION_LIMIT) {
      distribute(digits, items, from, to, 0);
    }
    // What the buckets left out of order lies within a few places, so one pass mends it all.
    insertionSort(digits, items, from, to);
  }

  private void distribute(long[] digits, int[] items, int from, int to, int level) {
    long varying = varyingBits(digits, from, to);
    if (varying == 0) {
      return;
    }
    int top = Long.SIZE - Long.numberOfLeadingZeros(varying);
    int bits =
        Math.min(top, Math.min(MAX_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from)));
    int shift = top - bits;
    if (bucketEnds[level] == null) {
      bucketEnds[level] = new int[1 << MAX_BITS];
    }
    int[] ends = bucketEnds[level];
    int largest = count(digits, from, to, shift, 1 << bits, ends);
    scatter(digits, items, from, to, shift, (1 << bits) - 1, ends);
    if (largest <= INSERTION_LIMIT || varying << (63 - shift) << 1 == 0) {
      return;
    }
    for (int bucket = 0, start = 0; bucket < 1 << bits; start = ends[bucket++]) {
      if (ends[bucket] - start > INSERTION_LIMIT) {
        distribute(digits, items, from + start, from + ends[bucket], level + 1);
      }
    }
  }

  private static long varyingBits(long[] digits, int from, int to) {
    long first = digits[from];
    long varying = 0;
    for (int index = from; index < to; index++) {
      varying |= digits[index] ^ first;
    }
    return varying;
  }

  /** Leaves each bucket's start in {@code starts}, and returns the size of the largest. */
  private static int count(long[] digits, int from, int to, int shift, int buckets, int[] starts) {
    Arrays.fill(starts, 0, buckets, 0);
    for (int index = from; index < to; index++) {
      starts[bucket(digits[index], shift, buckets - 1)]++;
    }
    int largest = 0;
    for (int bucket = 0, start = 0; bucket < buckets; bucket++) {
      int size = starts[bucket];
      starts[bucket] = start;
      start += size;
      largest = Math.max(largest, size);
    }
    return largest;
  }

  private void scatter(
      long[] digits, int[] items, int from, int to, int shift, int mask, int[] next) {
    for (int index = from; index < to; index++) {
      long digit = digits[index];
      int place = next[bucket(digit, shift, mask)]++;
      spareDigits[place] = digit;
      spareItems[place] = items[index];
    }
    System.arraycopy(spareDigits, 0, digits, from, to - from);
    System.arraycopy(spareItems, 0, items, from, to - from);
  }

  private static int bucket(long digit, int shift, int mask) {
    return (int) ((digit ^ Long.MIN_VALUE) >>> shift) & mask;
  }

  private static void insertionSort(long[] digits, int[] items, int from, int to) {
    for (int index = from + 1; index < to; index++) {
      long digit = digits[index];
      if (digit < digits[index - 1]) {
        int item = items[index];
        int place = index;
        do {
          digits[place] = digits[place - 1];
          items[place] = items[place - 1];
          place--;
        } while (place > from && digit < digits[place - 1]);
        digits[place] = digit;
        items[place] = item;
      }
    }
  }
}
