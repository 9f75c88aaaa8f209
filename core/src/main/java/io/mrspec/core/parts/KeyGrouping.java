package io.mrspec.core.parts;

import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.SortBytesComparator;
import io.mrspec.core.row.Tuple;

/** Takes tuples as equal whose group's cells are, whatever the cells that order the group. */
public final class KeyGrouping extends SortBytesComparator {
  public KeyGrouping() {
    super(Tuple.class);
  }

  @Override
  public void sortBytes(byte[] key, int from, int to, Bytes out) {
    int start = OrderedKey.contentStart(key, from);
    out.view(key, start, TupleBytes.groupEnd(key, start, to));
  }
}
