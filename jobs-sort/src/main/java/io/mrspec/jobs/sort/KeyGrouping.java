package io.mrspec.jobs.sort;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.SortBytesComparator;

/** Takes rows with the same key cells as equal. */
public final class KeyGrouping extends SortBytesComparator {
  public KeyGrouping() {
    super(SortKey.class);
  }

  @Override
  public void sortBytes(byte[] key, int from, int to, Bytes out) {
    int start = OrderedKey.contentStart(key, from);
    out.view(key, start, SortKey.valueStart(key, start, to));
  }
}
