package io.mrspec.core.table;

/** Reads the rows of one file into its own fields, which the mapper then writes out. */
public interface RowParser {
  /**
   * Whether a cell that must hold a number or a date starts like one. The lines above the first
   * such row are skipped as a title or header.
   */
  boolean startsLikeRecord(Row row);

  /** Reads one row. It must change nothing but the parser's fields: first rows are read twice. */
  void parse(Row row) throws BadRowException;
}
