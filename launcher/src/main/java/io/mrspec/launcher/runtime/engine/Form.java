package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.OrderedKey;
import java.io.DataInput;
import java.io.DataOutput;
import java.util.Map;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;

/** How a class is serialized, where the engine knows that and can do it in line. */
enum Form {
  /** The length and the bytes of an {@link OrderedKey}. */
  ORDERED,
  TEXT,
  LONG,
  INT,
  NOTHING,
  OTHER;

  private static final Map<Class<?>, Form> HADOOPS =
      Map.of(
          Text.class,
          TEXT,
          LongWritable.class,
          LONG,
          IntWritable.class,
          INT,
          NullWritable.class,
          NOTHING);

  static Form of(Class<?> type) {
    boolean isOrdered =
        OrderedKey.class.isAssignableFrom(type)
            && declarer(type, "write", DataOutput.class) == OrderedKey.class
            && declarer(type, "readFields", DataInput.class) == OrderedKey.class;
    return isOrdered ? ORDERED : HADOOPS.getOrDefault(type, OTHER);
  }

  /** The class from which another has one of its public methods. */
  static Class<?> declarer(Class<?> type, String method, Class<?>... parameters) {
    try {
      return type.getMethod(method, parameters).getDeclaringClass();
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }
}
