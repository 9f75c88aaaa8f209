package io.mrspec.launcher.runtime.engine;

/**
 * Items put in order of a small number each, by a stable counting sort.
 *
 * @param starts where each number's items start, and last where they all end
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
record Buckets(int[] items, int[] starts) {
  static Buckets of(int[] items, int[] numbers, int count, int bucketCount) {
    int[] starts = new int[bucketCount + 1];
    for (int index = 0; index < count; index++) {
      starts[numbers[index] + 1]++;
    }
    for (int bucket = 0; bucket < bucketCount; bucket++) {
      starts[bucket + 1] += starts[bucket];
    }
    int[] next = starts.clone();
    int[] sorted = new int[count];
    for (int index = 0; index < count; index++) {
      sorted[next[numbers[index]]++] = items[index];
    }
    return new Buckets(sorted, starts);
  }
}
