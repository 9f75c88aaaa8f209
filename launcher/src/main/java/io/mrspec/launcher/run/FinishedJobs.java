package io.mrspec.launcher.run;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.spec.CounterName;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Spelling;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.prepare.Results;
import io.mrspec.launcher.report.JobResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The rounds that a run has finished or reused, with their folders and counters. */
final class FinishedJobs implements Results {
  private final Plan plan;
  private final Map<String, List<FinishedJob>> finished = new HashMap<>();

  FinishedJobs(Plan plan) {
    this.plan = plan;
  }

  synchronized void add(FinishedJob job) {
    finished.computeIfAbsent(job.result().name(), name -> new ArrayList<>()).add(job);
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

  synchronized List<FinishedJob> inOrder() {
    return plan.jobs().stream()
        .flatMap(job -> finished.getOrDefault(job.name(), List.of()).stream())
        .toList();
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
    String nearest = Spelling.didYouMean(counter.toString(), names).orElse(".");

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
