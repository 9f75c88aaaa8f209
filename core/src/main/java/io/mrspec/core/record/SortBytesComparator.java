package io.mrspec.core.record;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;

/**
 * A sort or grouping comparator that states its order as bytes, so that the launcher can radix-sort
 * by it. Under any other driver it is an ordinary raw comparator. An instance serves one thread.
 */
public abstract class SortBytesComparator extends WritableComparator {
  private final Bytes left = new Bytes();
  private final Bytes right = new Bytes();

  protected SortBytesComparator(Class<? extends WritableComparable<?>> keyClass) {
    super(keyClass);
  }

  /**
   * Sets {@code out} to bytes whose unsigned order is this comparator's order; a prefix sorts
   * first. Keys are equal exactly when these bytes are.
   *
   * @param key holds the serialized key in {@code [from, to)}
   * @param out to be made a {@linkplain Bytes#view view} of part of the key, or cleared and filled
   */
  public abstract void sortBytes(byte[] key, int from, int to, Bytes out);

  @Override
  public final int compare(byte[] a, int aFrom, int aLength, byte[] b, int bFrom, int bLength) {
    sortBytes(a, aFrom, aFrom + aLength, left);
    sortBytes(b, bFrom, bFrom + bLength, right);
    return left.compare(right);
  }

  @Override
  @SuppressWarnings("rawtypes") // Hadoop's signature
  public final int compare(WritableComparable a, WritableComparable b) {
    DataOutputBuffer both = new DataOutputBuffer();
    try {
      a.write(both);
      int middle = both.getLength();
      b.write(both);
      return compare(both.getData(), 0, middle, both.getData(), middle, both.getLength() - middle);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
