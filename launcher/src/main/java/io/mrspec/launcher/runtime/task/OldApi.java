package io.mrspec.launcher.runtime.task;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.job.TaskSettings;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.util.ReflectionUtils;

/** Lets classes of the {@code org.apache.hadoop.mapred} API run in the same hosts as the others. */
public final class OldApi {
  private OldApi() {}

  /** Sets what old mappers read to learn their file. */
  static void describeSplit(Configuration conf, InputSplit piece) {
    OldInputFormat.asFileSplit(piece)
        .ifPresent(
            file -> {
              conf.set(MRJobConfig.MAP_INPUT_FILE, file.getPath().toString());
              conf.setLong(MRJobConfig.MAP_INPUT_START, file.getStart());
              conf.setLong(MRJobConfig.MAP_INPUT_PATH, file.getLength());
            });
  }

  /** Sets where old classes put files that are to be committed with the task. */
  static void describeWorkFolder(TaskInputOutputContext<?, ?, ?, ?> context) throws IOException {
    if (context.getOutputCommitter() instanceof FileOutputCommitter committer
        && committer.getWorkPath() != null) {
      org.apache.hadoop.mapred.FileOutputFormat.setWorkOutputPath(
          (JobConf) context.getConfiguration(), committer.getWorkPath());
    }
  }

  static OutputCollector<Object, Object> collector(
      TaskInputOutputContext<?, ?, Object, Object> context) {
    return (key, value) -> {
      try {
        context.write(key, value);
      } catch (InterruptedException e) {
        throw (IOException) new InterruptedIOException().initCause(e);
      }
    };
  }

  /** The partitioner that a job names in place of one of the old API. */
  public static final class OldPartitioner extends Partitioner<Object, Object>
      implements Configurable {

    private Configuration conf;
    private org.apache.hadoop.mapred.Partitioner<Object, Object> old;

    /** Puts this class before the job's old partitioner, if it has one. */
    public static void install(Configuration conf) {
      if (conf.get(PartKeys.old(Role.PARTITIONER)) != null) {
        conf.set(PartKeys.current(Role.PARTITIONER), OldPartitioner.class.getName());
      }
    }

    @Override
    @SuppressWarnings("unchecked") // the plan has checked the partitioner's types
    public void setConf(Configuration conf) {
      this.conf = conf;
      // Hadoop's own collector constructs this before any host has lifted the disguise.
      JobConf plain = new JobConf(conf);
      TaskSettings.restore(plain);
      old =
          (org.apache.hadoop.mapred.Partitioner<Object, Object>)
              ReflectionUtils.newInstance(plain.getPartitionerClass(), conf);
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

  /** A split of the job's own API, as one of the current. */
  public static InputSplit adaptSplit(Object split, Configuration conf) throws IOException {
    return PartKeys.mapsInOldApi(conf)
        ? OldInputFormat.wrap((org.apache.hadoop.mapred.InputSplit) split, conf)
        : (InputSplit) split;
  }
}
