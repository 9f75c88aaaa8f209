package io.mrspec.jobs.wordcount;

import io.mrspec.core.input.CodePoints;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.SortBytesComparator;
import io.mrspec.core.record.Stateless;
import org.apache.hadoop.io.Text;

/**
 * Text by its number of code points, then their sum, then its bytes. Without that last step {@code
 * abc} and {@code cba} would tie, and be counted as one word.
 */
public final class LengthOrder extends SortBytesComparator implements Stateless {
  public LengthOrder() {
    super(Text.class);
  }

  @Override
  public void sortBytes(byte[] key, int from, int to, Bytes out) {
    int start = OrderedKey.contentStart(key, from);
    long count = 0;
    long sum = 0;
    for (int at = start; at < to; at += CodePoints.length(key[at])) {
      count++;
      sum += CodePoints.at(key, at, to);
    }
    appendNumber(count, out.clear());
    appendNumber(sum, out);
    out.append(key, start, to);
  }

  /** {@code [number of bytes][the number, big-endian]}: short, and in the numbers' order. */
  private static void appendNumber(long number, Bytes out) {
    int length = Long.BYTES - Long.numberOfLeadingZeros(number | 1) / Byte.SIZE;
    out.append(length).appendBigEndian(number, length);
  }
}
