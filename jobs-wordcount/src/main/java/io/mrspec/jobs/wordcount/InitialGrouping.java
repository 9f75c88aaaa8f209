package io.mrspec.jobs.wordcount;

import io.mrspec.core.input.CodePoints;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.SortBytesComparator;
import org.apache.hadoop.io.Text;

/** Takes words with the same first code point as equal. */
public final class InitialGrouping extends SortBytesComparator {
  public InitialGrouping() {
    super(Text.class);
  }

  @Override
  public void sortBytes(byte[] key, int from, int to, Bytes out) {
    int start = OrderedKey.contentStart(key, from);
    out.view(key, start, CodePoints.endOfFirst(key, start, to));
  }
}
