package io.mrspec.core.input;

import java.io.IOException;

/** Takes a {@link BlockMapper}'s output. It copies what it is given, so arguments can be reused. */
public interface Emitter<K, V> {
  void write(K key, V value) throws IOException, InterruptedException;

  /**
   * Writes a record without making its objects: the {@code Text} key in {@code [from, to)}, and the
   * {@link io.mrspec.core.record.Sums} of two numbers, or a {@code LongWritable} of the first. This
   * is the fast way in to a combiner that {@link io.mrspec.core.record.AddsSums}.
   */
  void add(byte[] key, int from, int to, long first, long second)
      throws IOException, InterruptedException;

  /** Does {@link #add} for the records {@code [start, end)} of a batch, with no call for each. */
  default void addAll(byte[] keys, SumBatch batch, int start, int end)
      throws IOException, InterruptedException {
    for (int index = start; index < end; index++) {
      add(keys, batch.from[index], batch.to[index], batch.first[index], batch.second[index]);
    }
  }

  /** The same for keys that the batch names by number, which is faster still. */
  default void addAll(NumberedKeys keys, SumBatch batch, int start, int end)
      throws IOException, InterruptedException {
    for (int index = start; index < end; index++) {
      byte[] key = keys.bytesOf(batch.from[index]);
      add(key, 0, key.length, batch.first[index], batch.second[index]);
    }
  }
}
