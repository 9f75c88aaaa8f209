package io.mrspec.launcher.runtime.task;

import io.mrspec.core.output.TableCommitter;
import io.mrspec.launcher.runtime.engine.Contexts;
import io.mrspec.launcher.usercode.TaskLoaders;
import io.mrspec.launcher.usercode.UserClassLoader;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/**
 * One piece of a task that maps many small files in turn. It is a task of its own in all that the
 * user's classes can see: a class loader, a configuration, a number, counters and a committer. Its
 * files join those of the real task, which Hadoop commits.
 */
public final class Turn implements AutoCloseable {
  /** Added to the real attempt's number, so that no turn shares a folder with a real task. */
  private static final int FIRST_ATTEMPT = 100_000;

  private final MapContext<?, ?, ?, ?> task;
  private final TaskLoaders loaders;
  private final JobConf conf;
  private final TaskSplit split;
  private final TurnReporter reporter;
  private final OutputFormat<Object, Object> format;
  private final MapContext<Object, Object, Object, Object> context;
  private final ClassLoader loaderBefore = Thread.currentThread().getContextClassLoader();
  private boolean hasSucceeded;

  Turn(MapContext<?, ?, ?, ?> task, TaskSplit all, int index, TaskLoaders loaders)
      throws IOException, InterruptedException {
    this.task = task;
    this.loaders = loaders;
    int number = all.firstTurn().orElseThrow() + index;
    conf = new JobConf(task.getConfiguration());
    split = new TaskSplit(all.source(), List.of(all.pieces().get(index)), 0, conf);
    TaskAttemptID real = task.getTaskAttemptID();
    TaskAttemptID attempt =
        new TaskAttemptID(
            new TaskID(real.getJobID(), TaskType.MAP, number), FIRST_ATTEMPT + real.getId());
    conf.setInt(MRJobConfig.TASK_PARTITION, number);
    conf.set(MRJobConfig.TASK_ID, attempt.getTaskID().toString());
    conf.set(MRJobConfig.TASK_ATTEMPT_ID, attempt.toString());
    loaders.install(conf);
    MapRun.enter(conf, split);
    Thread.currentThread().setContextClassLoader(conf.getClassLoader());
    reporter = new TurnReporter(task);
    format = TaskOutput.formatOf(conf);
    context =
        Contexts.map(
            conf, attempt, format.getOutputCommitter(Contexts.attempt(conf, attempt)), reporter);
    OldApi.describeWorkFolder(context);
  }

  /** Whether the job's committer only moves files, or does nothing, and so can't tell. */
  public static boolean suitsCommitter(JobConf conf) throws InterruptedException {
    try {
      Class<?> committer = HostedOutputFormat.trialCommitter(TaskOutput.formatOf(conf), conf);
      return committer == FileOutputCommitter.class
          || committer == TableCommitter.class
          || committer.getEnclosingClass() == NullOutputFormat.class;
    } catch (IOException | RuntimeException e) {
      // The format may need checkOutputSpecs first. If not, submitting the job reports this.
      return false;
    }
  }

  MapContext<Object, Object, Object, Object> context() {
    return context;
  }

  TaskSplit split() {
    return split;
  }

  OutputFormat<Object, Object> format() {
    return format;
  }

  /** Hands the files and the counts to the real task. */
  void commit() throws IOException {
    LocalTasks.requireNoExit(conf);
    if (context.getOutputCommitter() instanceof FileOutputCommitter own
        && own.needsTaskCommit(context)) {
      // This version moves the files at once.
      conf.setInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 2);
      new FileOutputCommitter(
              ((FileOutputCommitter) task.getOutputCommitter()).getWorkPath(), context)
          .commitTask(context, own.getWorkPath());
    }
    reporter.addToTask();
    hasSucceeded = true;
  }

  @Override
  public void close() {
    Thread.currentThread().setContextClassLoader(loaderBefore);
    if (hasSucceeded) {
      loaders.takeBack(conf);
    } else {
      UserClassLoader.release(conf);
    }
  }
}
