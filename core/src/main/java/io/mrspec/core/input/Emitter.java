package io.mrspec.core.input;

import java.io.IOException;

/** Takes a {@link BlockMapper}'s output. It copies what it is given, so arguments can be reused. */
public interface Emitter<K, V> {
  void write(K key, V value) throws IOException, InterruptedException;

  /**
   * Writes a record without making its objects: the {@code Text} key in {@code [from, to)}, and the
   * {@link io.mrspec.core.record.Sums} of two numbers, or a {@code LongWritable} of the first. This
   * is the fastest way in to a combiner that {@link io.mrspec.core.record.AddsSums}.
   */
  void add(byte[] key, int from, int to, long first, long second)
      throws IOException, InterruptedException;
}
