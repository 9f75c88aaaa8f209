package io.mrspec.launcher.trial.sample;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.runtime.task.Parts;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a map task's collector: it checks each record's classes, and asks the partitioner
 * about the mapper's own objects, as Hadoop does.
 */
public final class Routing {
  /**
   * A record for which the partitioner named no reducer that exists.
   *
   * @param failure what it threw, if it gave no answer at all
   */
  public record Stray(SampledRecord record, Optional<TaskFailure> failure) {}

  private final PlannedJob job;
  private final int reducers;
  private final Reservoir reservoir;
  private Optional<SampledRecord> misfit = Optional.empty();
  private Optional<Stray> stray = Optional.empty();

  Routing(PlannedJob job, Reservoir reservoir) {
    this.job = job;
    this.reservoir = reservoir;
    // With auto there may be any number, and two is where the fewest partitions fit.
    reducers = job.reducers().orElse(job.usesRanges() ? 1 : 2);
  }

  /** A new instance of the job's partitioner. */
  @SuppressWarnings("unchecked") // the plan has checked the partitioner's types
  public static Partitioner<Object, Object> partitioner(Sandbox sandbox) {
    return (Partitioner<Object, Object>)
        Parts.create(sandbox.conf(), Role.PARTITIONER).orElseGet(HashPartitioner::new);
  }

  /** How many reducers the sample is divided among. */
  public int reducers() {
    return reducers;
  }

  /** The first record whose key or value was not of the job's map output class. */
  public Optional<SampledRecord> misfit() {
    return misfit;
  }

  public Optional<Stray> stray() {
    return stray;
  }

  ObjectEmitter.Target<Object, Object> open(Sandbox sandbox, int source, int task) {
    sandbox.conf().setNumReduceTasks(reducers);
    return new Collector(sandbox, source, task);
  }

  private final class Collector implements ObjectEmitter.Target<Object, Object> {
    private final Sandbox sandbox;
    private final Class<?> keyClass;
    private final Class<?> valueClass;
    private final int source;
    private final int task;
    private @Nullable Partitioner<Object, Object> partitioner;

    Collector(Sandbox sandbox, int source, int task) {
      this.sandbox = sandbox;
      this.keyClass = sandbox.conf().getMapOutputKeyClass();
      this.valueClass = sandbox.conf().getMapOutputValueClass();
      this.source = source;
      this.task = task;
    }

    @Override
    public void write(@Nullable Object key, @Nullable Object value) throws IOException {
      if (key == null
          || value == null
          || key.getClass() != keyClass
          || value.getClass() != valueClass) {
        misfit = misfit.isPresent() ? misfit : Optional.of(printed(key, value, 0));
        throw new IOException("it wrote null, or other classes than " + job.mapOutput());
      }
      if (reservoir.hasHadEnough(source)) {
        throw new SampleFullException();
      }
      reservoir.offer(
          key, value, source, task, reducers == 1 || job.usesRanges() ? 0 : route(key, value));
    }

    private int route(Object key, Object value) throws TaskFailure {
      if (partitioner == null) {
        partitioner = construct();
      }
      int partition = 0;
      Optional<TaskFailure> failure = Optional.empty();
      try {
        partition = partitioner.getPartition(key, value, reducers);
      } catch (RuntimeException | LinkageError | AssertionError e) {
        failure = Optional.of(TaskFailure.of(e, "getPartition", ""));
      }
      if (failure.isEmpty() && partition >= 0 && partition < reducers) {
        return partition;
      }
      stray =
          stray.isPresent()
              ? stray
              : Optional.of(new Stray(printed(key, value, partition), failure));
      return 0;
    }

    private Partitioner<Object, Object> construct() throws TaskFailure {
      try {
        return partitioner(sandbox);
      } catch (RuntimeException | LinkageError e) {
        throw TaskFailure.of(e, "constructing the partitioner", "");
      }
    }

    private SampledRecord printed(@Nullable Object key, @Nullable Object value, int partition) {
      return new SampledRecord(Item.printed(key), Item.printed(value), source, task, partition);
    }
  }
}
