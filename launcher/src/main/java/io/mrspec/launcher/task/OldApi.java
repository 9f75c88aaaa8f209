package io.mrspec.launcher.task;

import io.mrspec.core.plugin.Role;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Lets classes of the {@code org.apache.hadoop.mapred} API run in the same hosts as the others. */
@SuppressWarnings("SameNameButDifferent") // Hadoop has a Context in Mapper and in Reducer
public final class OldApi {
  private OldApi() {}

  /** The part as a class of the current API, which it may be already. */
  @SuppressWarnings("unchecked") // the plan has checked the part's types
  static Object adapt(Role role, Object part) {
    if (role == Role.MAPPER && !(part instanceof Mapper)) {
      return new OldMapper((org.apache.hadoop.mapred.Mapper<Object, Object, Object, Object>) part);
    }
    if ((role == Role.REDUCER || role == Role.COMBINER) && !(part instanceof Reducer)) {
      return new OldReducer(
          (org.apache.hadoop.mapred.Reducer<Object, Object, Object, Object>) part);
    }
    if (role == Role.INPUT_FORMAT && !(part instanceof InputFormat)) {
      return new OldInputFormat((org.apache.hadoop.mapred.InputFormat<Object, Object>) part);
    }
    if (role == Role.OUTPUT_FORMAT && !(part instanceof OutputFormat)) {
      return new OldOutputFormat((org.apache.hadoop.mapred.OutputFormat<Object, Object>) part);
    }
    return part;
  }

  /** Sets what old mappers read to learn their file. */
  static void describeSplit(Configuration conf, Path file, long start, long length) {
    conf.set(MRJobConfig.MAP_INPUT_FILE, file.toString());
    conf.setLong(MRJobConfig.MAP_INPUT_START, start);
    conf.setLong(MRJobConfig.MAP_INPUT_PATH, length);
  }

  /** Sets where old classes put files that are to be committed with the task. */
  static void describeWorkFolder(TaskInputOutputContext<?, ?, ?, ?> context) throws IOException {
    if (context.getOutputCommitter() instanceof FileOutputCommitter committer) {
      org.apache.hadoop.mapred.FileOutputFormat.setWorkOutputPath(
          (JobConf) context.getConfiguration(), committer.getWorkPath());
    }
  }

  private static OutputCollector<Object, Object> collector(
      TaskInputOutputContext<?, ?, Object, Object> context) {
    return (key, value) -> {
      try {
        context.write(key, value);
      } catch (InterruptedException e) {
        throw (IOException) new InterruptedIOException().initCause(e);
      }
    };
  }

  private static final class OldMapper extends Mapper<Object, Object, Object, Object> {
    private final org.apache.hadoop.mapred.Mapper<Object, Object, Object, Object> old;

    OldMapper(org.apache.hadoop.mapred.Mapper<Object, Object, Object, Object> old) {
      this.old = old;
    }

    @Override
    public void run(Context context) throws IOException, InterruptedException {
      OutputCollector<Object, Object> out = collector(context);
      Reporter reporter = new OldReporter(context);
      try (old) {
        while (context.nextKeyValue()) {
          old.map(context.getCurrentKey(), context.getCurrentValue(), out, reporter);
        }
      }
    }
  }

  private static final class OldReducer extends Reducer<Object, Object, Object, Object> {
    private final org.apache.hadoop.mapred.Reducer<Object, Object, Object, Object> old;

    OldReducer(org.apache.hadoop.mapred.Reducer<Object, Object, Object, Object> old) {
      this.old = old;
    }

    @Override
    public void run(Context context) throws IOException, InterruptedException {
      OutputCollector<Object, Object> out = collector(context);
      Reporter reporter = new OldReporter(context);
      JobConf conf = (JobConf) context.getConfiguration();
      try (old) {
        // In the old API the key stays the group's first, while the values are walked.
        KeyCopy first = new KeyCopy(conf);
        while (context.nextKey()) {
          old.reduce(
              first.of(context.getCurrentKey()), context.getValues().iterator(), out, reporter);
        }
      }
    }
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

  /** The partitioner that a job names in place of one of the old API. */
  public static final class OldPartitioner extends Partitioner<Object, Object>
      implements Configurable {
    private static final String WRAPPED = "mrspec.old-partitioner";

    private Configuration conf;
    private org.apache.hadoop.mapred.Partitioner<Object, Object> old;

    /** Moves the job's old partitioner, if it has one, behind this class. */
    public static void install(Configuration conf) {
      String name = conf.get(PartKeys.old(Role.PARTITIONER));
      if (name != null) {
        conf.set(WRAPPED, name);
        conf.unset(PartKeys.old(Role.PARTITIONER));
        conf.set(PartKeys.current(Role.PARTITIONER), OldPartitioner.class.getName());
      }
    }

    @Override
    @SuppressWarnings("unchecked") // the plan has checked the partitioner's types
    public void setConf(Configuration conf) {
      this.conf = conf;
      old =
          (org.apache.hadoop.mapred.Partitioner<Object, Object>)
              ReflectionUtils.newInstance(conf.getClass(WRAPPED, null), conf);
    }

    @Override
    public Configuration getConf() {
      return conf;
    }

    @Override
    public int getPartition(Object key, Object value, int reducerCount) {
      return old.getPartition(key, value, reducerCount);
    }
  }
}
