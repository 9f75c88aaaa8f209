package io.mrspec.launcher.trial.sample;

import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.prepare.PreparedJob;
import io.mrspec.launcher.runtime.engine.Contexts;
import io.mrspec.launcher.runtime.task.HdfsClients;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.submit.SideFiles;
import io.mrspec.launcher.usercode.UserClassLoader;
import io.mrspec.launcher.usercode.guard.Guard;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * Stands in for one task: a fresh class loader, the job's side files, counters that nobody sees,
 * output formats that write nothing, and a guard against side effects. It serves the thread that
 * opened it, which must close it before it opens another.
 */
public final class Sandbox implements Closeable {
  private final JobConf conf;
  private final org.apache.hadoop.mapred.Counters taskCounters =
      new org.apache.hadoop.mapred.Counters();
  private final ClassLoader loaderBefore = Thread.currentThread().getContextClassLoader();
  private final AtomicBoolean holdsSideFiles = new AtomicBoolean(true);
  private final SideFiles sideFiles;
  private final HdfsClients hdfsClients;
  private final Path output;
  private final Guard guard;

  public Sandbox(PreparedJob job, Scratch scratch) throws IOException, InterruptedException {
    conf = new JobConf(job.conf());
    JobFolder folder = newFolder(scratch);
    output = folder.files();
    TaskSettings.setOutput(conf, folder, true, false);
    hdfsClients = HdfsClients.lendTo(conf);
    guard = new Guard(new File(folder.root().toUri().getPath()), DivertedOutput::install);
    sideFiles = SideFiles.link(conf, scratch);
    UserClassLoader.install(conf, Optional.of(guard));
    TaskSettings.restore(conf);
    DivertedOutput.install(conf);
    Thread.currentThread().setContextClassLoader(conf.getClassLoader());
  }

  /** On the local disk, whichever file system the job's configuration prefers. */
  static JobFolder newFolder(Scratch scratch) throws IOException {
    return new JobFolder(new Path("file", null, scratch.newFolder().getPath()));
  }

  /** The task's own configuration, whose class loader has the user's classes. */
  public JobConf conf() {
    return conf;
  }

  /** What the user's classes have counted here. */
  org.apache.hadoop.mapred.Counters counters() {
    return taskCounters;
  }

  /** A task's context, with no records of its own, for {@link MapRun} and {@link ReduceRun}. */
  public MapContext<Object, Object, Object, Object> context(TaskType type) throws IOException {
    return context(output, type, 0);
  }

  /** The context of the task with this number, whose committer works in {@code folder}. */
  MapContext<Object, Object, Object, Object> context(Path folder, TaskType type, int number)
      throws IOException {
    TaskAttemptID attempt = new TaskAttemptID("sample", 0, type, number, 0);
    conf.set(MRJobConfig.TASK_ATTEMPT_ID, attempt.toString());
    conf.set(MRJobConfig.TASK_ID, attempt.getTaskID().toString());
    conf.setInt(MRJobConfig.TASK_PARTITION, number);
    conf.setBoolean(MRJobConfig.TASK_ISMAP, type == TaskType.MAP);
    FileOutputCommitter committer =
        new FileOutputCommitter(folder, Contexts.attempt(conf, attempt));
    org.apache.hadoop.mapred.FileOutputFormat.setWorkOutputPath(conf, committer.getWorkPath());
    return Contexts.map(conf, attempt, committer, new Counting());
  }

  MapContext<Object, Object, Object, Object> reducerContext(int partition) throws IOException {
    return context(output, TaskType.REDUCE, partition);
  }

  /** Frees the side files' names. Any thread may, since the user's code may never return. */
  void releaseSideFiles() throws IOException {
    if (holdsSideFiles.getAndSet(false)) {
      sideFiles.close();
    }
  }

  /** Throws a {@code StoppedException} if a class was stopped here, whatever it did about that. */
  @Override
  public void close() throws IOException {
    try (guard;
        hdfsClients) {
      Thread.currentThread().setContextClassLoader(loaderBefore);
      DivertedOutput.stop();
      UserClassLoader.release(conf);
      releaseSideFiles();
    }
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
