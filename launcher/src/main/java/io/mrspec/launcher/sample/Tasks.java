package io.mrspec.launcher.sample;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.record.RangePartitioner;
import io.mrspec.core.record.SplitPoints;
import io.mrspec.launcher.engine.KeyOrder;
import io.mrspec.launcher.engine.RecordCursor;
import io.mrspec.launcher.engine.SerializedRecord;
import io.mrspec.launcher.job.PreparedJob;
import io.mrspec.launcher.task.ReduceRun;
import io.mrspec.launcher.task.TaskFailure;
import io.mrspec.launcher.task.TaskSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/** Runs a job's combiner or reducer on any records, each time in a new sandbox. */
public final class Tasks {
  /** What a task does with its sorted records. */
  public interface Step {
    void run(
        MapContext<Object, Object, Object, Object> task,
        RecordCursor sorted,
        ObjectEmitter.Target<Object, Object> out)
        throws IOException, InterruptedException;
  }

  private final PreparedJob job;
  private final Supervisor supervisor;
  private final Mapping mapping;
  private final int reducers;
  private @Nullable List<byte[]> splitPoints;

  Tasks(PreparedJob job, Supervisor supervisor, Mapping mapping, int reducers) {
    this.job = job;
    this.supervisor = supervisor;
    this.mapping = mapping;
    this.reducers = reducers;
  }

  /** A sandbox, to be closed before any other method here is called. */
  public Sandbox open() throws IOException, InterruptedException {
    Sandbox sandbox = supervisor.open(job);
    sandbox.conf().setNumReduceTasks(reducers);
    return sandbox;
  }

  /** Records in a key order. Those that tie stay as they were. */
  public static List<SampledRecord> sorted(List<SampledRecord> records, KeyOrder order) {
    List<SampledRecord> sorted = new ArrayList<>(records);
    sorted.sort(
        (a, b) ->
            a.key().hasBytesOf(b.key()) ? 0 : order.compare(a.key().array(), b.key().array()));
    return sorted;
  }

  /** Divides sorted records wherever an order tells a key from the one before. */
  public static List<List<SampledRecord>> runs(List<SampledRecord> sorted, KeyOrder order) {
    List<List<SampledRecord>> runs = new ArrayList<>();
    for (int from = 0, to = 1; to <= sorted.size(); to++) {
      if (to == sorted.size()
          || order.compare(sorted.get(to - 1).key().array(), sorted.get(to).key().array()) != 0) {
        runs.add(sorted.subList(from, to));
        from = to;
      }
    }
    return runs;
  }

  /**
   * One pass of the combiner over records of one source.
   *
   * @param afterMapper the mapper runs first, in case it leaves the combiner something in a static
   *     field
   */
  public Written combine(List<SampledRecord> records, boolean afterMapper)
      throws IOException, InterruptedException {
    if (records.isEmpty()) {
      return Written.by(List.of());
    }
    SampledRecord first = records.get(0);
    try (Sandbox sandbox = open()) {
      TaskSettings.enterSource(sandbox.conf(), first.source());
      if (afterMapper) {
        mapping.prime(sandbox, first.source());
      }
      return run(
          sandbox.context(TaskType.MAP),
          records,
          ReduceRun::combine,
          new Recorder(true, first.source(), first.task(), first.partition()));
    }
  }

  /** What one reducer makes of the records. */
  public Written reduce(List<SampledRecord> records) throws IOException, InterruptedException {
    return reduce(records, ReduceRun::reduce);
  }

  /** The same, with the reducer driven in another way. */
  public Written reduce(List<SampledRecord> records, Step step)
      throws IOException, InterruptedException {
    try (Sandbox sandbox = open()) {
      return run(sandbox.reducerContext(0), records, step, new Recorder(false, 0, 0, 0));
    }
  }

  /** Runs the reducer of one partition, and adds what it counts to {@code counters}. */
  Written reduce(
      int partition,
      List<SampledRecord> records,
      boolean serializes,
      org.apache.hadoop.mapred.Counters counters)
      throws IOException, InterruptedException {
    try (Sandbox sandbox = open()) {
      Step counting =
          (task, sorted, out) ->
              counters.incrCounter(
                  TaskCounter.REDUCE_INPUT_GROUPS,
                  ReduceRun.reduce(task, sorted, out).groupCount());
      Written written =
          run(
              sandbox.reducerContext(partition),
              records,
              counting,
              new Recorder(serializes, 0, partition, partition));
      counters.incrAllCounters(sandbox.counters());
      return written;
    }
  }

  /** Asks a range partitioner, which needs the split points that a run would find. */
  List<SampledRecord> inRanges(List<SampledRecord> records)
      throws IOException, InterruptedException {
    if (splitPoints == null) {
      splitPoints = KeyRanges.splitPoints(job, reducers, reducers, supervisor.scratch());
    }
    try (Sandbox sandbox = open()) {
      SplitPoints.write(sandbox.conf(), splitPoints);
      RangePartitioner<?, ?> ranges = RangePartitioner.class.cast(Routing.partitioner(sandbox));
      List<SampledRecord> routed = new ArrayList<>();
      for (SampledRecord record : records) {
        byte[] key = record.key().array();
        routed.add(record.inPartition(ranges.rangeOf(key, 0, key.length)));
      }
      return routed;
    }
  }

  private static Written run(
      MapContext<Object, Object, Object, Object> task,
      List<SampledRecord> records,
      Step step,
      Recorder out)
      throws InterruptedException {
    Recorder diverted = new Recorder(false, 0, 0, 0);
    DivertedOutput.sendTo(diverted);
    try {
      List<SerializedRecord> serialized = new ArrayList<>();
      for (SampledRecord record :
          sorted(records, KeyOrder.sortOf((JobConf) task.getConfiguration()))) {
        serialized.add(new SerializedRecord(record.key().array(), record.value().array()));
      }
      step.run(task, SerializedRecord.cursor(serialized), out);
      return new Written(out.records(), diverted.records(), Optional.empty());
    } catch (IOException | RuntimeException | LinkageError e) {
      return new Written(
          out.records(),
          diverted.records(),
          Optional.of(TaskFailure.of(e, "sorting and grouping the keys", "")));
    }
  }
}
