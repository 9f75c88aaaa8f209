package io.mrspec.launcher.trial.sample;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.prepare.PreparedJob;
import io.mrspec.launcher.submit.Source;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a job's mappers on a sample of each source, with a sandbox for each task. */
public final class Mapping {
  /** Says where a task's records go. */
  interface Output {
    ObjectEmitter.Target<Object, Object> open(Sandbox sandbox, int source, int task);
  }

  private final PreparedJob job;
  private final Supervisor supervisor;
  private final Effort effort;
  private final Sampler sampler;
  private final Map<Integer, Selection> firstTasks = new HashMap<>();
  private final org.apache.hadoop.mapred.Counters counters =
      new org.apache.hadoop.mapred.Counters();
  private Optional<TaskFailure> failure = Optional.empty();
  private Optional<BadRecord> badRecord = Optional.empty();
  private int failedSource;
  private boolean readAll = true;
  private long recordsRead;
  private int tasks;
  private int evenWindows;

  Mapping(PreparedJob job, Supervisor supervisor, Effort effort) {
    this.job = job;
    this.supervisor = supervisor;
    this.effort = effort;
    sampler = new Sampler(supervisor, effort.time());
  }

  /** What the first mapper to fail threw. */
  public Optional<TaskFailure> failure() {
    return failure;
  }

  /** The source of that mapper. */
  public int failedSource() {
    return failedSource;
  }

  /** The first record that could not be read, and was passed over. */
  public Optional<BadRecord> badRecord() {
    return badRecord;
  }

  public long recordsRead() {
    return recordsRead;
  }

  /** What a source's first task read. Empty if the source had nothing to read. */
  public Optional<Selection> firstTask(int source) {
    return Optional.ofNullable(firstTasks.get(source));
  }

  /** Runs a mapper once more, and returns what it threw. Nothing of that is kept in the sample. */
  public Optional<TaskFailure> mapAgain(
      Selection selection, ObjectEmitter.Target<Object, Object> out)
      throws IOException, InterruptedException {
    try (Sandbox sandbox = supervisor.open(job)) {
      return sampler.map(selection, sandbox, out).failure();
    }
  }

  /** The same, for a look at what it writes. */
  public Written mapAgain(Selection selection) throws IOException, InterruptedException {
    Recorder out = new Recorder(Recorder.Keeps.TEXT, selection.source(), 0, 0);
    Optional<TaskFailure> thrown = mapAgain(selection, out);
    return new Written(out.records(), List.of(), thrown);
  }

  /**
   * How many windows were read, if they lie evenly in one file. Those of several start with each.
   */
  int evenWindows() {
    return evenWindows;
  }

  boolean hasReadAll() {
    return readAll;
  }

  org.apache.hadoop.mapred.Counters counters() {
    return counters;
  }

  void run(Output output) throws IOException, InterruptedException {
    for (int source = 0; source < job.inputs().size(); source++) {
      PlannedSource planned = job.planned().sources().get(source);
      Source input = job.inputs().get(source);
      if (!input.files().isEmpty() || input.staged().isPresent() || !planned.readsFiles()) {
        mapSource(source, planned, output);
      }
    }
  }

  /** Leaves in a sandbox what a source's mapper puts in static fields, as a combiner finds it. */
  void prime(Sandbox sandbox, int source) throws IOException {
    Selection first = firstTasks.get(source);
    if (first != null) {
      sampler.map(
          new Selection(source, first.pieces().subList(0, 1), false, 1, Selection.Filter.NONE),
          sandbox,
          (key, value) -> {});
    }
  }

  private void mapSource(int source, PlannedSource planned, Output output)
      throws IOException, InterruptedException {
    long deadline = supervisor.nanosSpent() + effort.time().toNanos();
    List<Selection> selections;
    try (Sandbox sandbox = supervisor.open(job)) {
      Selection all =
          new Windows(job, source, effort.windows(), effort.bytesPerWindow()).even(sandbox.conf());
      if (all.pieces().isEmpty()) {
        return;
      }
      selections = planned.readsBlocks() ? List.of(all) : all.byFile(effort.files());
      firstTasks.put(source, selections.get(0));
      mapTask(selections.get(0), sandbox, output);
    }
    for (Selection selection : selections.subList(1, selections.size())) {
      if (tasks > 2 && supervisor.nanosSpent() > deadline) {
        readAll = false;
        return;
      }
      try (Sandbox sandbox = supervisor.open(job)) {
        mapTask(selection, sandbox, output);
      }
    }
  }

  private void mapTask(Selection selection, Sandbox sandbox, Output output) throws IOException {
    Sampler.Outcome outcome =
        sampler.map(selection, sandbox, output.open(sandbox, selection.source(), tasks++));
    counters.incrAllCounters(sandbox.counters());
    recordsRead += outcome.recordsRead();
    readAll &= outcome.isWhole();
    boolean isEven =
        job.inputs().size() == 1
            && job.inputs().get(0).files().size() == 1
            && !outcome.sawOnlyHeads()
            && outcome.failure().isEmpty();
    evenWindows = isEven ? selection.pieces().size() : 0;
    badRecord = badRecord.isPresent() ? badRecord : outcome.badRecord();
    if (outcome.failure().isPresent() && SampleFullException.caused(outcome.failure().get())) {
      readAll = false;
    } else if (failure.isEmpty() && outcome.failure().isPresent()) {
      failure = outcome.failure();
      failedSource = selection.source();
    }
  }
}
