package io.mrspec.core.internal.batch;

import io.mrspec.core.record.Bytes;

/** The values of one column of a batch. */
public sealed interface Vector permits Numbers, Texts {
  /** Becomes so many missing values. */
  void clear(int count);

  boolean isMissing(int row);

  void copy(int row, int target);

  /** Appends a value as {@link TupleBytes} has it. */
  void appendCell(int row, Bytes out);
}
