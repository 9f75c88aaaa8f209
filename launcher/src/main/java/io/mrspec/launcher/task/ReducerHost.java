package io.mrspec.launcher.task;

import io.mrspec.launcher.engine.FastShuffle;
import io.mrspec.launcher.engine.Groups;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;

/** The reducer of every job. It runs the user's own, and feeds it the fastest way. */
public final class ReducerHost extends Reducer<Object, Object, Object, Object> {
  @Override
  public void run(Context context) throws IOException {
    Optional<FastShuffle> shuffle = FastShuffle.claim();
    LocalTasks.run(
        context.getConfiguration(),
        () -> {
          try {
            reduce(context, shuffle);
          } catch (Throwable thrown) {
            throw TaskFailure.inJob(
                context.getConfiguration(), thrown, "writing the job's output", "");
          }
        });
  }

  private static void reduce(Context context, Optional<FastShuffle> shuffle)
      throws IOException, InterruptedException {
    TaskSettings.restore(context.getConfiguration());
    OldApi.describeWorkFolder(context);
    try (TaskOutput output = new TaskOutput(context)) {
      if (shuffle.isPresent()) {
        reduceFast(context, shuffle.get(), output);
      } else {
        ReduceRun.reduceStock(context, output);
      }
      output.commit();
      AttemptFile load =
          new AttemptFile(TaskSettings.folder(context.getConfiguration()).loads(), context);
      try (FSDataOutputStream out = load.create()) {
        out.writeLong(context.getCounter(TaskCounter.REDUCE_INPUT_RECORDS).getValue());
      }
      load.commit();
      context.getCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).increment(output.count());
    }
  }

  private static void reduceFast(Context context, FastShuffle shuffle, TaskOutput output)
      throws IOException, InterruptedException {
    try {
      Groups groups = ReduceRun.reduce(context, shuffle.open(), output);
      context.getCounter(TaskCounter.REDUCE_INPUT_GROUPS).increment(groups.groupCount());
      context.getCounter(TaskCounter.REDUCE_INPUT_RECORDS).increment(groups.recordCount());
    } finally {
      shuffle.release();
    }
  }
}
