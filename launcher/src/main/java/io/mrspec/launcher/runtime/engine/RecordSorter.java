package io.mrspec.launcher.runtime.engine;

import java.io.IOException;

/** Puts the records of a buffer in key order. It is told of each record as it arrives. */
interface RecordSorter {
  /** The memory that a sorter needs for each record. */
  int BYTES_PER_RECORD = 24;

  /** Takes the record that starts at a place, and says whether there is room for another. */
  boolean add(byte[] arena, int start);

  /**
   * The starts of the records added, at the front of the array: in order, wherever they have been
   * {@linkplain #settle settled}. The next record added starts afresh.
   */
  int[] sort(byte[] arena) throws IOException;

  /**
   * Finishes the order of {@code [from, to)}. That is put off until the records are read, so that
   * each is fetched into the cache only once.
   */
  default void settle(int from, int to) {}
}
