package io.mrspec.launcher.runtime.task;

import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.runtime.engine.FastShuffle;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;

/** The reducer of every job. It runs the user's own, and feeds it the fastest way. */
public final class ReducerHost extends Reducer<Object, Object, Object, Object> {
  @Override
  public void run(Context context) throws IOException {
    Optional<FastShuffle> shuffle = FastShuffle.claim();
    OutputFormat<Object, Object> format = HostedOutputFormat.claim();
    LocalTasks.run(
        context,
        () -> {
          try {
            reduce(context, format, shuffle);
            LocalTasks.requireNoExit(context.getConfiguration());
          } catch (Throwable thrown) {
            throw TaskFailure.inJob(
                context.getConfiguration(), thrown, "writing the job's output", "");
          }
        });
  }

  private static void reduce(
      Context context, OutputFormat<Object, Object> format, Optional<FastShuffle> shuffle)
      throws IOException, InterruptedException {
    TaskSettings.restore(context.getConfiguration());
    OldApi.describeWorkFolder(context);
    try (TaskOutput output = new TaskOutput(context, format)) {
      if (shuffle.isPresent()) {
        reduceFast(context, shuffle.get(), output);
      } else {
        ReduceRun.reduceStock(context, output);
      }
      output.commit();
      output.countBytes(context.getOutputCommitter());
      AttemptFile load =
          new AttemptFile(TaskSettings.folder(context.getConfiguration()).loads(), context);
      try (FSDataOutputStream out = load.create()) {
        out.writeLong(context.getCounter(TaskCounter.REDUCE_INPUT_RECORDS).getValue());
      }
      load.commit();
    }
  }

  private static void reduceFast(Context context, FastShuffle shuffle, TaskOutput output)
      throws IOException, InterruptedException {
    try {
      ReduceRun.reduceFast(context, shuffle.open(), output);
    } finally {
      shuffle.release();
    }
  }
}
