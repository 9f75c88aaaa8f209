package io.mrspec.core.input;

import io.mrspec.core.record.Sums;
import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** An emitter that turns sums into the job's own key and value objects, and writes those. */
public final class ObjectEmitter<K, V> implements Emitter<K, V> {
  /** Where the records go. */
  public interface Target<K, V> {
    void write(K key, V value) throws IOException, InterruptedException;
  }

  private static final int GIANT_KEY_BYTES = 8 << 20;

  /** The tasks of a process take turns at giant keys, whose copies outgrow their share of heap. */
  private static final Object GIANT_TURN = new Object();

  private final Target<K, V> target;
  private final Class<?> valueClass;
  private final Text key = new Text();
  private @Nullable Object value;

  public ObjectEmitter(Target<K, V> target, Class<?> valueClass) {
    this.target = target;
    this.valueClass = valueClass;
  }

  public Target<K, V> target() {
    return target;
  }

  @Override
  public void write(K key, V value) throws IOException, InterruptedException {
    target.write(key, value);
  }

  @Override
  @SuppressWarnings("unchecked") // whoever takes the record checks its classes
  public void add(byte[] bytes, int from, int to, long first, long second)
      throws IOException, InterruptedException {
    if (value == null) {
      value = ReflectionUtils.newInstance(valueClass, null);
    }
    if (value instanceof LongWritable number) {
      number.set(first);
    } else if (value instanceof IntWritable number) {
      // Wraps as the sums of IntSumReducer do.
      number.set((int) first);
    } else if (value instanceof Sums sums) {
      sums.setSums(first, second);
    } else {
      throw new IOException("add() needs Sums or LongWritable values, not " + valueClass.getName());
    }
    if (to - from <= GIANT_KEY_BYTES) {
      key.set(bytes, from, to - from);
      target.write((K) key, (V) value);
      return;
    }
    synchronized (GIANT_TURN) {
      Text giant = new Text();
      giant.set(bytes, from, to - from);
      target.write((K) giant, (V) value);
    }
  }
}
