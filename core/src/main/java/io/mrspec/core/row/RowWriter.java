package io.mrspec.core.row;

import java.io.IOException;

/** Takes a {@link RowMapper}'s output. */
public interface RowWriter {
  /** Writes the row as it is now. It may then be changed and written again. */
  void write(Row row) throws IOException, InterruptedException;
}
