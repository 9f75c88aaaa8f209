package io.mrspec.launcher.task;

import io.mrspec.launcher.engine.Contexts;
import java.io.IOException;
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

/**
 * Stands in for the job's output format, whose checks and committer it passes on. It is the first
 * class of a job that a task constructs, so it also gives the task its own class loader. The hosts
 * write through {@link TaskOutput}.
 */
public final class HostedOutputFormat extends OutputFormat<Object, Object> implements Configurable {
  private static final ThreadLocal<Configuration> TASK_BEFORE = new ThreadLocal<>();

  private Configuration conf;

  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
    UserClassLoader.install(conf);
    if (conf.getRaw(MRJobConfig.TASK_ISMAP) != null) {
      Thread.currentThread().setContextClassLoader(conf.getClassLoader());
      // Hadoop constructs the partitioner and the comparators before any host runs.
      TaskSettings.restoreSideFiles(conf);
      // The local runner keeps every task's configuration until the job ends.
      Configuration before = TASK_BEFORE.get();
      if (before != null && !before.equals(conf)) {
        before.setClassLoader(HostedOutputFormat.class.getClassLoader());
      }
      TASK_BEFORE.set(conf);
    }
  }

  @Override
  public Configuration getConf() {
    return conf;
  }

  @Override
  public void checkOutputSpecs(JobContext context) throws IOException, InterruptedException {
    OutputFormat<Object, Object> format = format();
    format.checkOutputSpecs(context);
    // The local runner would wait for ever on a job whose committer can't be made.
    format.getOutputCommitter(
        Contexts.attempt(conf, new TaskAttemptID("check", 0, TaskType.MAP, 0, 0)));
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context)
      throws IOException, InterruptedException {
    return format().getOutputCommitter(context);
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

  private OutputFormat<Object, Object> format() {
    JobConf original = new JobConf(conf);
    TaskSettings.restore(original);
    return TaskOutput.formatOf(original);
  }
}
