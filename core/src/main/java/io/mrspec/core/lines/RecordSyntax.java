package io.mrspec.core.lines;

/** Takes records apart for a {@link RecordBatch}. */
public interface RecordSyntax {
  /** The record needs the general way. */
  int ODD = -1;

  /**
   * The fast way: gives the batch the places of the cells of the record that starts at {@code
   * from}.
   *
   * @param limit where the block ends, before its padding
   * @return where the record ends, or {@link #ODD}
   */
  int find(byte[] bytes, int from, int limit, RecordBatch batch);

  /**
   * The general way: sets a row's values, which start as missing, from the record in {@code [from,
   * to)}.
   *
   * @throws io.mrspec.core.row.BadRowException if it is a bad record
   */
  void fill(byte[] bytes, int from, int to, RecordBatch batch, int row);
}
