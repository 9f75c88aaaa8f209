package io.mrspec.launcher.task;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.engine.Combine;
import io.mrspec.launcher.engine.FastCollector;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;

/** The mapper of every job. It runs the user's own, and sends its output the fastest way. */
public final class MapperHost extends Mapper<Object, Object, Object, Object> {
  @Override
  public void run(Context context) throws IOException {
    Optional<FastCollector> collector = FastCollector.claim();
    LocalTasks.run(
        context.getConfiguration(),
        () -> {
          try {
            map(context, collector);
          } catch (Throwable thrown) {
            throw TaskFailure.inJob(
                context.getConfiguration(), thrown, "writing the map's output", "");
          }
        });
  }

  private static void map(Context context, Optional<FastCollector> collector)
      throws IOException, InterruptedException {
    JobConf conf = (JobConf) context.getConfiguration();
    MapRun.enter(conf, (TaskSplit) context.getInputSplit());
    OldApi.describeWorkFolder(context);
    Class<?> valueClass = conf.getMapOutputValueClass();
    try (TaskListener listener = new TaskListener(context)) {
      if (collector.isPresent()) {
        TaskSplit split = (TaskSplit) context.getInputSplit();
        if (split.firstTurn().isEmpty()) {
          collect(context, split, collector.get(), listener, new Reporting(context, 0, 1));
        } else {
          takeTurns(context, split, collector.get(), listener);
        }
        collector.get().finish();
      } else if (context.getNumReduceTasks() > 0) {
        map(context, new ObjectEmitter<>(context::write, valueClass), listener);
      } else {
        try (TaskOutput output = new TaskOutput(context)) {
          map(context, new ObjectEmitter<>(output, valueClass), listener);
          output.commit();
          context.getCounter(TaskCounter.MAP_OUTPUT_RECORDS).increment(output.count());
        }
      }
      listener.commit();
    }
  }

  private static void takeTurns(
      Context context, TaskSplit split, FastCollector collector, InputListener listener)
      throws IOException, InterruptedException {
    for (int index = 0; index < split.pieces().size(); index++) {
      try (Turn turn = new Turn(context, split, index)) {
        collect(
            turn.context(),
            turn.split(),
            collector,
            listener,
            new Reporting(context, index, split.pieces().size()));
      }
    }
  }

  private static void collect(
      MapContext<Object, Object, Object, Object> task,
      TaskSplit split,
      FastCollector collector,
      InputListener listener,
      MapRun.Pace pace)
      throws IOException, InterruptedException {
    JobConf conf = (JobConf) task.getConfiguration();
    Combine combine = (sorted, out) -> ReduceRun.combine(task, sorted, out);
    boolean combines = PartKeys.className(conf, Role.COMBINER).isPresent();
    MapRun.run(task, split, collector.open(conf, combines ? combine : null), listener, pace);
    collector.spill();
  }

  private static void map(Context context, Emitter<Object, Object> out, InputListener listener)
      throws TaskFailure {
    MapRun.run(
        context, (TaskSplit) context.getInputSplit(), out, listener, new Reporting(context, 0, 1));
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
