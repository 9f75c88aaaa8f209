package io.mrspec.launcher.runtime.task;

import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.runtime.engine.Combine;
import io.mrspec.launcher.runtime.engine.FastCollector;
import io.mrspec.launcher.usercode.TaskFailure;
import io.mrspec.launcher.usercode.TaskLoaders;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.TaskCounter;

/** The mapper of every job. It runs the user's own, and sends its output the fastest way. */
public final class MapperHost extends Mapper<Object, Object, Object, Object> {
  @Override
  public void run(Context context) throws IOException {
    Optional<FastCollector> collector = FastCollector.claim();
    OutputFormat<Object, Object> format = HostedOutputFormat.claim();
    LocalTasks.run(
        context,
        () -> {
          try {
            map(context, format, collector);
            LocalTasks.requireNoExit(context.getConfiguration());
          } catch (Throwable thrown) {
            throw TaskFailure.inJob(
                context.getConfiguration(), thrown, "writing the map's output", "");
          }
        });
  }

  private static void map(
      Context context, OutputFormat<Object, Object> format, Optional<FastCollector> collector)
      throws IOException, InterruptedException {
    TaskSplit split = (TaskSplit) context.getInputSplit();
    MapRun.enter((JobConf) context.getConfiguration(), split);
    OldApi.describeWorkFolder(context);
    try (TaskListener listener = new TaskListener(context)) {
      if (split.firstTurn().isEmpty()) {
        map(context, split, format, collector, listener, new Reporting(context, 0, 1));
      } else {
        TaskLoaders loaders = LocalTasks.loadersOf(context.getConfiguration());
        for (int index = 0; index < split.pieces().size(); index++) {
          try (Turn turn = new Turn(context, split, index, loaders)) {
            Reporting pace = new Reporting(context, index, split.pieces().size());
            map(turn.context(), turn.split(), turn.format(), collector, listener, pace);
            turn.commit();
          }
        }
      }
      if (collector.isPresent()) {
        collector.get().finish();
      }
      listener.commit();
    }
  }

  private static void map(
      MapContext<Object, Object, Object, Object> task,
      TaskSplit split,
      OutputFormat<Object, Object> format,
      Optional<FastCollector> collector,
      InputListener listener,
      MapRun.Pace pace)
      throws IOException, InterruptedException {
    JobConf conf = (JobConf) task.getConfiguration();
    Class<?> valueClass = conf.getMapOutputValueClass();
    if (collector.isPresent()) {
      Combine combine = (sorted, out) -> ReduceRun.combine(task, sorted, out);
      boolean combines = PartKeys.className(conf, Role.COMBINER).isPresent();
      MapRun.run(
          task, split, collector.get().open(conf, combines ? combine : null), listener, pace);
      collector.get().spill();
    } else if (task.getNumReduceTasks() > 0) {
      MapRun.run(task, split, new ObjectEmitter<>(task::write, valueClass), listener, pace);
    } else {
      try (TaskOutput output = new TaskOutput(task, format)) {
        MapRun.run(task, split, new ObjectEmitter<>(output, valueClass), listener, pace);
        output.commit();
        output.countBytes(task.getOutputCommitter());
        task.getCounter(TaskCounter.MAP_OUTPUT_RECORDS).increment(output.count());
      }
    }
  }

  /** Reads everything, and tells Hadoop that the task is alive. */
  private static final class Reporting implements MapRun.Pace {
    private static final long NANOS_PER_REPORT = 50_000_000;

    private final Context context;
    private final int turn;
    private final int turns;
    private long lastReport;
    private int recordsPerStep = 1;

    Reporting(Context context, int turn, int turns) {
      this.context = context;
      this.turn = turn;
      this.turns = turns;
      lastReport = System.nanoTime() - NANOS_PER_REPORT;
    }

    @Override
    public int recordsPerStep() {
      return recordsPerStep;
    }

    @Override
    public boolean goesOn(float fraction, long records) throws IOException {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException("the task was stopped");
      }
      long now = System.nanoTime();
      if (now - lastReport < NANOS_PER_REPORT) {
        // A slow mapper reports after each record; a fast one need not look at the clock so often.
        recordsPerStep = Math.min(2 * recordsPerStep, 1 << 8);
        return true;
      }
      recordsPerStep = 1;
      lastReport = now;
      try {
        HostedInputFormat.report(context, (turn + fraction) / turns);
      } catch (InterruptedException e) {
        throw (IOException) new InterruptedIOException().initCause(e);
      }
      return true;
    }

    @Override
    public boolean readsBlock(float fraction) throws IOException {
      return goesOn(fraction, 0);
    }

    @Override
    public boolean startsPiece() {
      return true;
    }
  }
}
