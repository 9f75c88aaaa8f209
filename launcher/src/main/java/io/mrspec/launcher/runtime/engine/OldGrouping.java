package io.mrspec.launcher.runtime.engine;

import io.mrspec.launcher.job.TaskSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Groups keys as the old API does: by the comparator's {@code compare} of objects, where the
 * current API calls that of bytes. A class may have written only one of the two.
 */
public final class OldGrouping implements RawComparator<Object>, Configurable {
  private final DataInputBuffer bytes = new DataInputBuffer();
  private JobConf conf;
  private RawComparator<Object> objects;
  private Deserializer<Object> keys;
  private @Nullable Object left;
  private @Nullable Object right;

  /** For Hadoop's own shuffle, which then calls {@link #setConf}. */
  @SuppressWarnings("NullAway.Init")
  public OldGrouping() {}

  OldGrouping(RawComparator<?> objects, JobConf conf) {
    wrap(objects, conf);
  }

  @Override
  public void setConf(Configuration disguised) {
    JobConf plain = new JobConf(disguised);
    TaskSettings.restore(plain);
    wrap(plain.getOutputValueGroupingComparator(), plain);
  }

  @Override
  public Configuration getConf() {
    return conf;
  }

  @Override
  public int compare(byte[] a, int aFrom, int aLength, byte[] b, int bFrom, int bLength) {
    try {
      bytes.reset(a, aFrom, aLength);
      left = keys.deserialize(left);
      bytes.reset(b, bFrom, bLength);
      right = keys.deserialize(right);
      return compare(left, right);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public int compare(Object a, Object b) {
    return objects.compare(a, b);
  }

  @SuppressWarnings("unchecked") // the plan has checked the comparator's types
  private void wrap(RawComparator<?> comparator, JobConf conf) {
    this.conf = conf;
    objects = (RawComparator<Object>) comparator;
    keys =
        new SerializationFactory(conf).getDeserializer((Class<Object>) conf.getMapOutputKeyClass());
    try {
      keys.open(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
