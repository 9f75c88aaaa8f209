package io.mrspec.core.parts;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.SortBytesComparator;
import io.mrspec.core.row.Tuple;

/** The order that tuples have by themselves, for a plugin that gives it a name. */
public final class TupleOrder extends SortBytesComparator {
  public TupleOrder() {
    super(Tuple.class);
  }

  @Override
  public void sortBytes(byte[] key, int from, int to, Bytes out) {
    out.view(key, OrderedKey.contentStart(key, from), to);
  }
}
