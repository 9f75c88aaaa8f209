package io.mrspec.launcher.engine;

import java.io.IOException;

/** Puts the records of a buffer in key order. It is told of each record as it arrives. */
interface RecordSorter {
  /** The memory that a sorter needs for each record. */
  int BYTES_PER_RECORD = 24;

  /** Takes the cursor's record, and says whether there is room for another. */
  boolean add(RecordCursor record);

  /**
   * The starts of the records added, in order, at the front of the array. It then starts afresh.
   */
  int[] sort(byte[] arena) throws IOException;
}
