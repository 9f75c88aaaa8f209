package io.mrspec.jobs.wordcount;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.SortBytesComparator;
import io.mrspec.core.record.Stateless;
import org.apache.hadoop.io.Text;

/** Text in descending order of its bytes. */
public final class ReversedOrder extends SortBytesComparator implements Stateless {
  public ReversedOrder() {
    super(Text.class);
  }

  @Override
  public void sortBytes(byte[] key, int from, int to, Bytes out) {
    out.clear().reserve(to - from);
    // Bytes map downwards from FE, which frees FF to close the word and so put a prefix last.
    for (int at = OrderedKey.contentStart(key, from); at < to; at++) {
      int value = key[at] & 0xFF;
      if (value < 0xFE) {
        out.append(0xFE - value);
      } else {
        out.append(0).append(0xFF - value);
      }
    }
    out.append(0xFF);
  }
}
