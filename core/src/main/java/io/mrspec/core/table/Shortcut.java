package io.mrspec.core.table;

import java.io.IOException;

/**
 * Reads the commonest rows of a table a column at a time, in short loops, with none of the calls
 * that a {@link RowParser} makes for each. It refuses nothing: it leaves a row to the parser.
 */
public interface Shortcut {
  /**
   * Reads a stretch into its own arrays, and {@linkplain RawRows#leave leaves} what it is unsure
   * of.
   */
  void read(RawRows rows);

  /**
   * Writes the rows {@code [start, end)} of that stretch. The parser takes those between, in order.
   */
  void write(RawRows rows, int start, int end) throws IOException, InterruptedException;
}
