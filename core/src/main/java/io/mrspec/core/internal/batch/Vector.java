package io.mrspec.core.internal.batch;

import io.mrspec.core.record.Bytes;

/** The values of one column of a batch. */
public sealed interface Vector permits Numbers, Floats, Texts {
  /** Becomes so many missing values. */
  void clear(int count);

  boolean isMissing(int row);

  void setMissing(int row);

  /** Takes a value of this vector, or of another of its class. */
  void copy(int row, Vector source, int sourceRow);

  /**
   * Makes its first values those of some rows of a vector of its class. It may be this one, if the
   * rows rise. Of another, it may share the memory until that one is cleared.
   */
  void gather(Vector source, int[] rows, int count);

  /** Appends a value as {@link TupleBytes} has it. */
  void appendCell(int row, Bytes out);
}
