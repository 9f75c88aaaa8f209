package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.row.Column;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Writes one file of rows, a batch at a time. The file is whole once this is closed. */
public interface TableWriter extends Closeable {
  /**
   * Writes {@code rows[0, count)}, and keeps none of their values.
   *
   * @param columns the file's. Where it was given no type for one, that may differ between calls
   * @param vectors one for each column. The same array always holds the same vectors
   */
  void write(List<Column> columns, Vector[] vectors, int[] rows, int count) throws IOException;
}
