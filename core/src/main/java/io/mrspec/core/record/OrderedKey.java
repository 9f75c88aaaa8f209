package io.mrspec.core.record;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/**
 * A composite key held as bytes whose unsigned order is the key's natural order. A subclass says
 * what the bytes mean. The launcher moves and sorts such keys without calling the subclass.
 *
 * <p>Serialized as {@code [length: vint][bytes]}, like {@code Text}. A subclass that overrides
 * that, as to read what an earlier version of it stored, is moved and sorted like any other class.
 */
public abstract class OrderedKey implements WritableComparable<OrderedKey> {
  private final Bytes bytes = new Bytes();

  /** The key's content, to read, or to clear and fill. */
  public final Bytes bytes() {
    return bytes;
  }

  /** Where the content starts in a serialized {@code OrderedKey} or {@code Text}. */
  public static int contentStart(byte[] serialized, int from) {
    byte first = serialized[from];
    return from + (first >= 0 ? 1 : WritableUtils.decodeVIntSize(first));
  }

  @Override
  public void write(DataOutput out) throws IOException {
    WritableUtils.writeVInt(out, bytes.length());
    out.write(bytes.array(), bytes.from(), bytes.length());
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    int length = WritableUtils.readVInt(in);
    in.readFully(bytes.clear().reserve(length), 0, length);
    bytes.setLength(length);
  }

  @Override
  public final int compareTo(OrderedKey other) {
    return bytes.compare(other.bytes);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof OrderedKey key && bytes.sameAs(key.bytes);
  }

  @Override
  public final int hashCode() {
    return WritableComparator.hashBytes(bytes.array(), bytes.from(), bytes.length());
  }
}
