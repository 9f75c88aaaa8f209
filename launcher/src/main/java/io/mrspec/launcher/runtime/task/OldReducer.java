package io.mrspec.launcher.runtime.task;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/** A reducer or combiner of the old API, as one of the current. */
final class OldReducer extends Reducer<Object, Object, Object, Object> {
  private final org.apache.hadoop.mapred.Reducer<Object, Object, Object, Object> old;
  private long valuesRead;

  OldReducer(org.apache.hadoop.mapred.Reducer<Object, Object, Object, Object> old) {
    this.old = old;
  }

  /** The old API counts only the values that the reducer takes. */
  long valuesRead() {
    return valuesRead;
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    OutputCollector<Object, Object> out = OldApi.collector(context);
    Reporter reporter = new OldReporter(context);
    JobConf conf = (JobConf) context.getConfiguration();
    try (old) {
      // In the old API the key stays the group's first, while the values are walked.
      KeyCopy first = new KeyCopy(conf);
      while (context.nextKey()) {
        old.reduce(
            first.of(context.getCurrentKey()),
            counted(context.getValues().iterator()),
            out,
            reporter);
      }
    }
  }

  private Iterator<Object> counted(Iterator<Object> values) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return values.hasNext();
      }

      @Override
      public Object next() {
        valuesRead++;
        return values.next();
      }
    };
  }

  /** Copies keys into one object. Hadoop's own copy keeps the first serializations it has seen. */
  private static final class KeyCopy {
    private final DataOutputBuffer written = new DataOutputBuffer();
    private final DataInputBuffer read = new DataInputBuffer();
    private final Serializer<Object> serializer;
    private final Deserializer<Object> deserializer;
    private @Nullable Object copy;

    @SuppressWarnings("unchecked") // every key is of this class
    KeyCopy(JobConf conf) throws IOException {
      SerializationFactory factory = new SerializationFactory(conf);
      Class<Object> type = (Class<Object>) conf.getMapOutputKeyClass();
      serializer = factory.getSerializer(type);
      deserializer = factory.getDeserializer(type);
      serializer.open(written);
      deserializer.open(read);
    }

    Object of(Object key) throws IOException {
      written.reset();
      serializer.serialize(key);
      read.reset(written.getData(), written.getLength());
      copy = deserializer.deserialize(copy);
      return copy;
    }
  }
}
