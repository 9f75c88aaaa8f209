package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.internal.hash.KeyTable;
import io.mrspec.core.record.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A map task's large arrays, which the next task on its thread takes over: fresh memory costs a
 * page fault for every few records. Nothing of the user's is reachable from here.
 */
final class SortMemory {
  final Bytes arena = new Bytes(1 << 14);
  final DigitSort digitSort = new DigitSort();
  final LaterValues laterValues = new LaterValues();
  int[] records = new int[1 << 10];
  long[] digits = {};

  private @Nullable KeyTable table;

  /** An empty table. The tasks of a job all ask for the same. */
  KeyTable table(int numberCount, long budget) {
    if (table == null) {
      table = new KeyTable(numberCount, budget);
    } else {
      table.clear();
    }
    return table;
  }
}
