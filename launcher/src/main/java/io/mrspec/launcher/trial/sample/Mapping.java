package io.mrspec.launcher.trial.sample;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.prepare.PreparedJob;
import io.mrspec.launcher.submit.Source;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Runs a job's mappers on a sample of each source, with a sandbox for each task. */
public final class Mapping {
  /** Says where a task's records go. */
  interface Output {
    ObjectEmitter.Target<Object, Object> open(Sandbox sandbox, int source, int task);
  }

  private static final int WINDOWS_FOR_EACH_START = 8;

  private final PreparedJob job;
  private final Supervisor supervisor;
  private final Effort effort;
  private final Sampler sampler;
  private final Map<Integer, Selection> firstTasks = new HashMap<>();
  private final Map<Integer, Integer> fairWindows = new HashMap<>();
  private final org.apache.hadoop.mapred.Counters counters =
      new org.apache.hadoop.mapred.Counters();
  private Optional<TaskFailure> failure = Optional.empty();
  private Optional<BadRecord> badRecord = Optional.empty();
  private int failedSource;
  private boolean readAll = true;
  private long recordsRead;
  private int tasks;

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

  /** For how many windows a source's records may stand, as a fair picture of all its keys. */
  int fairWindows(int source) {
    return fairWindows.getOrDefault(source, 0);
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
    List<Sampler.Outcome> outcomes = new ArrayList<>();
    try (Sandbox sandbox = supervisor.open(job)) {
      Selection all =
          new Windows(job, source, effort.windows(), effort.bytesPerWindow()).even(sandbox.conf());
      if (all.pieces().isEmpty()) {
        return;
      }
      selections = planned.readsBlocks() ? List.of(all) : all.byFile(effort.files());
      firstTasks.put(source, selections.get(0));
      outcomes.add(mapTask(selections.get(0), sandbox, output));
    }
    for (Selection selection : selections.subList(1, selections.size())) {
      if (tasks > 2 && supervisor.nanosSpent() > deadline) {
        readAll = false;
        return;
      }
      try (Sandbox sandbox = supervisor.open(job)) {
        outcomes.add(mapTask(selection, sandbox, output));
      }
    }
    if (outcomes.stream().noneMatch(each -> each.failure().isPresent() || each.sawOnlyHeads())) {
      boolean isWhole = outcomes.stream().allMatch(Sampler.Outcome::isWhole);
      fairWindows.put(source, isWhole ? Integer.MAX_VALUE : fairAmong(selections));
    }
  }

  /** None if many start a file, since the starts of sorted files all have the lowest keys. */
  private static int fairAmong(List<Selection> selections) {
    List<InputSplit> pieces = selections.stream().flatMap(task -> task.pieces().stream()).toList();
    long inner =
        pieces.stream().filter(piece -> piece instanceof FileSplit in && in.getStart() > 0).count();
    return WINDOWS_FOR_EACH_START * (pieces.size() - inner) <= pieces.size() ? pieces.size() : 0;
  }

  private Sampler.Outcome mapTask(Selection selection, Sandbox sandbox, Output output)
      throws IOException {
    Sampler.Outcome outcome =
        sampler.map(selection, sandbox, output.open(sandbox, selection.source(), tasks++));
    counters.incrAllCounters(sandbox.counters());
    recordsRead += outcome.recordsRead();
    readAll &= outcome.isWhole();
    badRecord = badRecord.isPresent() ? badRecord : outcome.badRecord();
    if (outcome.failure().isPresent() && SampleFullException.caused(outcome.failure().get())) {
      readAll = false;
    } else if (failure.isEmpty() && outcome.failure().isPresent()) {
      failure = outcome.failure();
      failedSource = selection.source();
    }
    return outcome;
  }
}
