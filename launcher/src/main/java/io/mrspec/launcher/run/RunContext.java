package io.mrspec.launcher.run;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.spec.CounterName;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Spelling;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.prepare.Results;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.run.output.RunOutput;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.submit.Shipment;
import io.mrspec.launcher.trial.sample.KeySamples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** What the jobs of one run share. */
final class RunContext implements Results {
  private final Plan plan;
  private final RunOutput output;
  private final Scratch scratch;
  private final RunListener listener;
  private final int jobsAtOnce;
  private final Checkpoints checkpoints;
  private final Shipment shipment;
  private final KeySamples keySamples;
  private final RunRecord record;
  private final BadRecords badRecords;
  private final Map<String, List<FinishedJob>> finished = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();

  RunContext(
      Plan plan,
      RunOutput output,
      Scratch scratch,
      RunListener listener,
      int jobsAtOnce,
      KeySamples keySamples,
      RunRecord record)
      throws IOException {
    this.record = record;
    badRecords = new BadRecords(plan);
    this.keySamples = keySamples;
    this.plan = plan;
    this.output = output;
    this.scratch = scratch;
    this.listener = listener;
    this.jobsAtOnce = jobsAtOnce;
    checkpoints = new Checkpoints(output, plan.request().has(Request.Flag.RESUME));
    shipment = new Shipment(plan.installed(), new Path(output.temporary(), "shipped"), scratch);
  }

  RunOutput output() {
    return output;
  }

  Scratch scratch() {
    return scratch;
  }

  RunListener listener() {
    return listener;
  }

  int jobsAtOnce() {
    return jobsAtOnce;
  }

  Checkpoints checkpoints() {
    return checkpoints;
  }

  KeySamples keySamples() {
    return keySamples;
  }

  Shipment shipment() {
    return shipment;
  }

  RunRecord record() {
    return record;
  }

  BadRecords badRecords() {
    return badRecords;
  }

  void add(FinishedJob job) {
    badRecords.add(job);
    record.add(job.result());
    synchronized (this) {
      finished.computeIfAbsent(job.result().name(), name -> new ArrayList<>()).add(job);
    }
  }

  /** The job's first round, if it has finished. */
  synchronized Optional<FinishedJob> first(String job) {
    return finished.getOrDefault(job, List.of()).stream().findFirst();
  }

  /** The job's last round so far. */
  synchronized FinishedJob last(String job) {
    List<FinishedJob> rounds = requireNonNull(finished.get(job));
    return rounds.get(rounds.size() - 1);
  }

  synchronized List<FinishedJob> finishedInOrder() {
    return plan.jobs().stream()
        .flatMap(job -> finished.getOrDefault(job.name(), List.of()).stream())
        .toList();
  }

  synchronized void note(String unmasked) {
    String message = record.secrets().mask(unmasked);
    if (notes.add(message)) {
      listener.note(message);
    }
  }

  synchronized List<String> notes() {
    return List.copyOf(notes);
  }

  @Override
  public JobFolder folderOf(String job) {
    return last(job).folder();
  }

  @Override
  public synchronized long counter(Template.CounterValue counter, Location at) {
    List<FinishedJob> rounds = requireNonNull(finished.get(counter.job()));
    // A later round may rightly never touch a counter, but one that no round has is misspelt.
    if (rounds.stream().noneMatch(round -> has(round.result(), counter.counter()))) {
      throw noSuchCounter(rounds.get(0).result(), counter.counter(), at);
    }
    return last(counter.job())
        .result()
        .counter(counter.counter().group(), counter.counter().name());
  }

  static boolean has(JobResult job, CounterName counter) {
    return job.counters().getOrDefault(counter.group(), Map.of()).containsKey(counter.name());
  }

  static RunFailedException noSuchCounter(JobResult job, CounterName counter, Location at) {
    List<String> names = new ArrayList<>();
    job.counters()
        .forEach((group, values) -> values.keySet().forEach(name -> names.add(group + "/" + name)));
    names.sort(Comparator.comparing(name -> name.startsWith("org.apache.hadoop.")));
    String nearest =
        Spelling.nearest(counter.toString(), names)
            .map(name -> "; did you mean '" + name + "'?")
            .orElse(".");
    List<String> listed =
        names.stream()
            .filter(
                name -> !name.contains("FileSystemCounter") && !name.startsWith("Shuffle Errors"))
            .toList();
    return new RunFailedException(
        at
            + ": job '"
            + job.label()
            + "' has no counter "
            + counter
            + nearest
            + " Its counters are:\n  "
            + String.join("\n  ", listed),
        null);
  }
}
