package io.mrspec.core.table;

import java.util.List;

/** What a mapper wants from a table. */
public interface Schema<P extends RowParser> {
  /** The header names that {@link #bind} may ask for. They tell the header from a title. */
  List<String> headerNames();

  /**
   * Picks the columns of one file. The reader calls it for each layout that it tries.
   *
   * @throws BadRowException if the columns are not there; say which option names them
   */
  P bind(Columns columns) throws BadRowException;
}
