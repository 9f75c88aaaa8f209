package io.mrspec.launcher.runtime.task;

import static java.util.Objects.requireNonNull;

import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.runtime.engine.Contexts;
import io.mrspec.launcher.usercode.UserClassLoader;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the job's output format, whose checks and committer it passes on. It is the first
 * class of a job that a task constructs, so it also gives the task its own class loader. The hosts
 * write through {@link TaskOutput}.
 */
public final class HostedOutputFormat extends OutputFormat<Object, Object> implements Configurable {
  private static final ThreadLocal<Configuration> TASK_BEFORE = new ThreadLocal<>();

  private static final ThreadLocal<OutputFormat<Object, Object>> OF_TASK = new ThreadLocal<>();

  private Configuration conf;
  private @Nullable OutputFormat<Object, Object> format;

  /**
   * The user's format whose committer the task on this thread has. Its writer must be the same's.
   */
  static OutputFormat<Object, Object> claim() {
    OutputFormat<Object, Object> format = requireNonNull(OF_TASK.get());
    OF_TASK.remove();
    return format;
  }

  static Class<?> trialCommitter(OutputFormat<?, ?> format, Configuration conf)
      throws IOException, InterruptedException {
    TaskAttemptID attempt = new TaskAttemptID("check", 0, TaskType.MAP, 0, 0);
    return format.getOutputCommitter(Contexts.attempt(conf, attempt)).getClass();
  }

  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
    if (isInTask()) {
      LocalTasks.loadersOf(conf).install(conf);
      Thread.currentThread().setContextClassLoader(conf.getClassLoader());
      // Hadoop constructs the partitioner and the comparators before any host runs.
      TaskSettings.restoreSideFiles(conf);
      // The local runner keeps every task's configuration until the job ends.
      Configuration before = TASK_BEFORE.get();
      if (before != null && !before.equals(conf)) {
        before.setClassLoader(HostedOutputFormat.class.getClassLoader());
      }
      TASK_BEFORE.set(conf);
    } else if (TaskSettings.isLocal(conf) || !HostedInputFormat.isSubmitting()) {
      // The class path of a job for a cluster names the files of a container.
      UserClassLoader.install(conf);
    }
  }

  @Override
  public Configuration getConf() {
    return conf;
  }

  @Override
  public void checkOutputSpecs(JobContext context) throws IOException, InterruptedException {
    Map<String, String> disguise = TaskSettings.liftDisguise(conf);
    if (!TaskSettings.isOutputChecked(conf)) {
      format().checkOutputSpecs(context);
    }
    // The local runner would wait for ever on a job whose committer can't be made.
    trialCommitter(format(), conf);
    TaskSettings.disguise(conf, disguise);
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context)
      throws IOException, InterruptedException {
    if (isInTask()) {
      Map<String, String> disguise = TaskSettings.liftDisguise(conf);
      OutputCommitter committer = format().getOutputCommitter(context);
      OF_TASK.set(format());
      TaskSettings.disguise(conf, disguise);
      return committer;
    }
    // Other threads read a job's configuration, and must find it disguised.
    JobConf plain = new JobConf(conf);
    TaskSettings.restore(plain);
    return TaskOutput.formatOf(plain)
        .getOutputCommitter(Contexts.attempt(plain, context.getTaskAttemptID()));
  }

  @Override
  public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext context) {
    return new RecordWriter<>() {
      @Override
      public void write(Object key, Object value) {
        throw new IllegalStateException("the hosts write through TaskOutput");
      }

      @Override
      public void close(TaskAttemptContext context) {}
    };
  }

  private boolean isInTask() {
    return conf.getRaw(MRJobConfig.TASK_ISMAP) != null;
  }

  private OutputFormat<Object, Object> format() {
    if (format == null) {
      format = TaskOutput.formatOf((JobConf) conf);
    }
    return format;
  }
}
