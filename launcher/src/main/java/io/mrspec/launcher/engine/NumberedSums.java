package io.mrspec.launcher.engine;

import io.mrspec.core.input.NumberedKeys;
import io.mrspec.core.input.SumBatch;
import java.io.IOException;
import java.util.Arrays;

/**
 * Adds up two numbers for each of some {@link NumberedKeys}, in an array: {@code [first][second]}.
 */
final class NumberedSums {
  private final NumberedKeys keys;
  private final SumTable.Drain drain;
  private long[] sums = {};
  private boolean[] hasRecords = {};

  NumberedSums(NumberedKeys keys, SumTable.Drain drain) {
    this.keys = keys;
    this.drain = drain;
  }

  @SuppressWarnings("ReferenceEquality") // numbers mean something in one object only
  boolean isFor(NumberedKeys others) {
    return keys == others;
  }

  void addAll(SumBatch batch, int start, int end) throws IOException, InterruptedException {
    if (hasRecords.length < keys.size()) {
      hasRecords = Arrays.copyOf(hasRecords, 2 * keys.size());
      sums = Arrays.copyOf(sums, 2 * hasRecords.length);
    }
    for (int index = start; (index = addWhileSafe(batch, index, end)) < end; index++) {
      int number = batch.from[index];
      drain(number);
      if (addWhileSafe(batch, index, index + 1) == index) {
        take(number, batch.first[index], batch.second[index]);
      }
    }
  }

  void drainAll() throws IOException, InterruptedException {
    for (int number = 0; number < hasRecords.length; number++) {
      drain(number);
    }
  }

  /** Returns the index of the first record that would make a sum too large. */
  private int addWhileSafe(SumBatch batch, int start, int end) {
    for (int index = start; index < end; index++) {
      int number = batch.from[index];
      if (!SumTable.tryToAdd(sums, 2 * number, batch.first[index], batch.second[index])) {
        return index;
      }
      hasRecords[number] = true;
    }
    return end;
  }

  private void drain(int number) throws IOException, InterruptedException {
    if (hasRecords[number]) {
      take(number, sums[2 * number], sums[2 * number + 1]);
      Arrays.fill(sums, 2 * number, 2 * number + 2, 0);
      hasRecords[number] = false;
    }
  }

  private void take(int number, long first, long second) throws IOException, InterruptedException {
    byte[] key = keys.bytesOf(number);
    drain.take(key, 0, key.length, first, second);
  }
}
