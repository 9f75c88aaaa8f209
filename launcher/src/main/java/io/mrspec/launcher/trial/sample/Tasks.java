package io.mrspec.launcher.trial.sample;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.record.RangePartitioner;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.prepare.PreparedJob;
import io.mrspec.launcher.runtime.engine.Combine;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.runtime.engine.RecordCursor;
import io.mrspec.launcher.runtime.engine.SampleCollector;
import io.mrspec.launcher.runtime.engine.SerializedRecord;
import io.mrspec.launcher.runtime.task.ReduceRun;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;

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

  /** More partitions than this share reducers, since each costs a sandbox. */
  static final int MAX_REDUCERS = 8;

  private static final String SORTING = "sorting and grouping the keys";

  private final PreparedJob job;
  private final Supervisor supervisor;
  private final Mapping mapping;
  private final int reducers;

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

  /**
   * One pass of the combiner over records of one source, which a law has chosen.
   *
   * @param forEvidence the output can be shown, and the mapper runs first, in case it leaves the
   *     combiner something in a static field
   */
  public Written combine(List<SampledRecord> records, boolean forEvidence)
      throws IOException, InterruptedException {
    if (records.isEmpty()) {
      return Written.by(List.of());
    }
    SampledRecord first = records.get(0);
    try (Sandbox sandbox = open()) {
      TaskSettings.enterSource(sandbox.conf(), first.source());
      if (forEvidence) {
        mapping.prime(sandbox, first.source());
      }
      return run(
          sandbox.context(TaskType.MAP),
          records,
          ReduceRun::combine,
          new Recorder(
              forEvidence ? Recorder.Keeps.BOTH : Recorder.Keeps.BYTES,
              first.source(),
              first.task(),
              first.partition()));
    }
  }

  /** What the real collector makes of the records of one of the sample's map tasks. */
  public Written collect(List<SampledRecord> ofTask) throws IOException, InterruptedException {
    SampledRecord first = ofTask.get(0);
    File spills = new File(supervisor.scratch().newFolder(), "spills");
    List<SampledRecord> collected = new ArrayList<>();
    try (Sandbox sandbox = open()) {
      TaskSettings.enterSource(sandbox.conf(), first.source());
      mapping.prime(sandbox, first.source());
      var task = sandbox.context(TaskType.MAP);
      Combine combine = (sorted, out) -> ReduceRun.combine(task, sorted, out);
      for (var share : SampledRecord.divide(ofTask, SampledRecord::partition).entrySet()) {
        Recorder out =
            new Recorder(Recorder.Keeps.BOTH, first.source(), first.task(), share.getKey());
        try {
          SampleCollector.collect(
              sandbox.conf(), revived(share.getValue(), sandbox), combine, spills, out);
        } catch (IOException | RuntimeException | LinkageError e) {
          return new Written(collected, List.of(), Optional.of(TaskFailure.of(e, SORTING, "")));
        }
        collected.addAll(out.records());
      }
    }
    return new Written(collected, List.of(), Optional.empty());
  }

  private static SampleCollector.Records revived(List<SampledRecord> records, Sandbox sandbox) {
    return collector -> {
      for (SampledRecord record : records) {
        collector.write(record.key().copy(sandbox), record.value().copy(sandbox));
      }
    };
  }

  /** What one reducer makes of the records. */
  public Written reduce(List<SampledRecord> records) throws IOException, InterruptedException {
    return reduce(records, ReduceRun::reduce);
  }

  /** The same, with the reducer driven in another way. */
  public Written reduce(List<SampledRecord> records, Step step)
      throws IOException, InterruptedException {
    try (Sandbox sandbox = open()) {
      return run(
          sandbox.reducerContext(0), records, step, new Recorder(Recorder.Keeps.TEXT, 0, 0, 0));
    }
  }

  /** What so many reducers make of the records, each of those in its partition. */
  public Written reduceAmong(int count, List<SampledRecord> records)
      throws IOException, InterruptedException {
    List<Written> written = new ArrayList<>();
    for (var share :
        SampledRecord.divide(records, record -> record.partition() % Math.min(count, MAX_REDUCERS))
            .entrySet()) {
      try (Sandbox sandbox = open()) {
        sandbox.conf().setNumReduceTasks(count);
        written.add(
            run(
                sandbox.reducerContext(share.getKey()),
                share.getValue(),
                ReduceRun::reduce,
                new Recorder(Recorder.Keeps.TEXT, 0, 0, 0)));
      }
    }
    return Written.by(written);
  }

  /** Runs the reducer of one partition, and adds what it counts to {@code counters}. */
  Written reduce(
      int partition,
      List<SampledRecord> records,
      Recorder.Keeps keeps,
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
              new Recorder(keeps, 0, partition, partition));
      counters.incrAllCounters(sandbox.counters());
      return written;
    }
  }

  /** Divides records among at most so many ranges, which are cut from their own keys. */
  public List<SampledRecord> inRanges(List<SampledRecord> records, int count)
      throws IOException, InterruptedException {
    List<byte[]> keys = records.stream().map(record -> record.key().array()).toList();
    try (Sandbox sandbox = open()) {
      KeyCuts.of(keys, count, sandbox).points().writeTo(sandbox.conf());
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
    Recorder diverted = new Recorder(Recorder.Keeps.TEXT, 0, 0, 0);
    DivertedOutput.sendTo(diverted);
    try {
      List<SerializedRecord> serialized = new ArrayList<>();
      for (SampledRecord record :
          RecordOrder.sorted(records, KeyOrder.sortOf((JobConf) task.getConfiguration()))) {
        serialized.add(new SerializedRecord(record.key().array(), record.value().array()));
      }
      step.run(task, SerializedRecord.cursor(serialized), out);
      return new Written(out.records(), diverted.records(), Optional.empty());
    } catch (IOException | RuntimeException | LinkageError e) {
      return new Written(
          out.records(), diverted.records(), Optional.of(TaskFailure.of(e, SORTING, "")));
    }
  }
}
