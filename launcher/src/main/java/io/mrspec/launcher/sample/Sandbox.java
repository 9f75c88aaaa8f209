package io.mrspec.launcher.sample;

import io.mrspec.launcher.job.PreparedJob;
import io.mrspec.launcher.job.Scratch;
import io.mrspec.launcher.job.SideFiles;
import io.mrspec.launcher.task.JobFolder;
import io.mrspec.launcher.task.TaskSettings;
import io.mrspec.launcher.task.UserClassLoader;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.task.MapContextImpl;

/**
 * Stands in for one task: a fresh class loader, the job's side files, counters that nobody sees,
 * and an output folder that is thrown away. It serves the thread that opened it.
 */
public final class Sandbox implements Closeable {
  private final JobConf conf;

  private final org.apache.hadoop.mapred.Counters taskCounters =
      new org.apache.hadoop.mapred.Counters();
  private final ClassLoader loaderBefore = Thread.currentThread().getContextClassLoader();
  private final SideFiles sideFiles;
  private final Path output;

  public Sandbox(PreparedJob job, Scratch scratch) throws IOException, InterruptedException {
    conf = new JobConf(job.conf());
    JobFolder folder = new JobFolder(new Path("file", null, scratch.newFolder().getPath()));
    output = folder.files();
    TaskSettings.setOutput(conf, folder, true, false);
    UserClassLoader.install(conf);
    sideFiles = SideFiles.link(job, conf, scratch);
    TaskSettings.restore(conf);
    Thread.currentThread().setContextClassLoader(conf.getClassLoader());
  }

  /** The task's own configuration, whose class loader has the user's classes. */
  public JobConf conf() {
    return conf;
  }

  /** What the user's classes have counted here. */
  public org.apache.hadoop.mapred.Counters counters() {
    return taskCounters;
  }

  /** A task's context, with no records of its own, for {@link MapRun} and {@link ReduceRun}. */
  public MapContext<Object, Object, Object, Object> context(TaskType type) throws IOException {
    TaskAttemptID attempt = new TaskAttemptID("sample", 0, type, 0, 0);
    conf.set(MRJobConfig.TASK_ATTEMPT_ID, attempt.toString());
    conf.set(MRJobConfig.TASK_ID, attempt.getTaskID().toString());
    conf.setInt(MRJobConfig.TASK_PARTITION, 0);
    var plain = new org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl(conf, attempt);
    FileOutputCommitter committer = new FileOutputCommitter(output, plain);
    org.apache.hadoop.mapred.FileOutputFormat.setWorkOutputPath(conf, committer.getWorkPath());
    return new MapContextImpl<>(conf, attempt, null, null, committer, new Counting(), null);
  }

  @Override
  public void close() throws IOException {
    Thread.currentThread().setContextClassLoader(loaderBefore);
    UserClassLoader.release(conf);
    sideFiles.close();
  }

  private final class Counting extends StatusReporter {
    @Override
    public Counter getCounter(Enum<?> name) {
      return taskCounters.findCounter(name);
    }

    @Override
    public Counter getCounter(String group, String name) {
      return taskCounters.findCounter(group, name);
    }

    @Override
    public void progress() {}

    @Override
    public float getProgress() {
      return 0;
    }

    @Override
    public void setStatus(String status) {}
  }
}
