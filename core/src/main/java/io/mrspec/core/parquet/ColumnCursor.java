package io.mrspec.core.parquet;

import io.mrspec.core.internal.batch.Vector;
import java.io.IOException;
import org.apache.parquet.format.RowGroup;

/** Walks the rows of one of a file's columns, a row group at a time. */
interface ColumnCursor {
  /** Hears of a value that is no value of its type. */
  interface Faults {
    void add(int row, String reason);
  }

  /** Goes to a row of a group. */
  void start(RowGroup group, long row) throws IOException;

  /** How many rows {@link #read} can give at once, if the group has any left. */
  int available() throws IOException;

  /** Fills the first rows of a vector that was cleared. They are valid until the next call. */
  void read(Vector values, int count, Faults faults) throws IOException;
}
