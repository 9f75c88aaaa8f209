package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.row.Batch;
import java.util.function.IntConsumer;

/** The cells of one column of a batch, as places in a block. All of a file's columns share it. */
public final class CellRun {
  final PlainColumn plainColumn = new PlainColumn();
  final long[] scratch = new long[Batch.CAPACITY];
  final IntConsumer refused;
  byte[] bytes = {};
  int[] from = {};
  int[] to = {};
  int size;

  /** Set by a parser that has found a value in every row. */
  boolean fillsEachRow;

  /** {@code refused} hears of each row for which {@link CellParser#parse} would throw. */
  public CellRun(IntConsumer refused) {
    this.refused = refused;
  }

  /** Fills a cleared vector. The block must have its padding, and the places may be changed. */
  public void parse(
      byte[] block, int[] starts, int[] ends, int count, CellParser parser, Vector into) {
    bytes = block;
    from = starts;
    to = ends;
    size = count;
    parser.parseAll(this, into);
  }
}
