package io.mrspec.launcher.trial.check;

import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Problem;
import io.mrspec.core.text.Counts;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.trial.sample.JobSample;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps account of what the checks tried, and of what they did not. Any thread may use it. */
final class Coverage {
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private volatile boolean isComplete = true;

  List<String> notes() {
    return notes;
  }

  List<String> warnings() {
    return warnings;
  }

  boolean isComplete() {
    return isComplete;
  }

  /** For a gap that nobody asked for, of which a run tells too. */
  void warn(PlannedJob job, String untried, String why) {
    isComplete = false;
    warnings.add(
        new Problem(
                job.entry().at(), "job '" + job.name() + "': not tried: " + untried + ": " + why)
            .toString());
  }

  /** For a gap that the spec or the input explains. */
  void lacks(PlannedJob job, String what) {
    isComplete = false;
    note(job, what);
  }

  void describe(JobSample sample, boolean hasInput) {
    PlannedJob job = sample.job();
    long read = sample.mapping().recordsRead();
    if (read == 0 && sample.mapped().isEmpty()) {
      lacks(
          job,
          "no record reached it, so only the checks that need none were made"
              + (hasInput ? "" : "; give -i PATH for the rest"));
    } else {
      note(
          job,
          "tried on "
              + (sample.hasWholeInput() ? "all of its input" : "a sample of its input")
              + (read == 0 ? "" : ", " + Counts.of(read, "record")));
      gapIn(sample).ifPresent(gap -> lacks(job, gap));
    }
    List<String> skipped = job.entry().checks().skip().stream().map(Located::value).toList();
    if (!skipped.isEmpty()) {
      lacks(job, "not tried, as its spec asks: " + String.join(", ", skipped));
    }
    sample
        .mapping()
        .badRecord()
        .ifPresent(
            bad ->
                note(
                    job,
                    "passed over a bad record, which a run counts against --max-bad-records: "
                        + bad.place()
                        + ": "
                        + bad.reason()));
  }

  private static Optional<String> gapIn(JobSample sample) {
    if (sample.mapping().failure().isPresent()) {
      return Optional.of("a mapper threw, so the records after that were not tried");
    }
    if (sample.lacksLargeRecords()) {
      return Optional.of("records of over 1 MiB were not tried");
    }
    if (!sample.job().isMapOnly() && sample.mapped().isEmpty()) {
      return Optional.of("its mappers wrote nothing, so the classes after them were not tried");
    }
    return sample.reducerThrew()
        ? Optional.of("its reducer threw, so the laws of its result were not tried")
        : Optional.empty();
  }

  private void note(PlannedJob job, String text) {
    notes.add("job '" + job.name() + "': " + text);
  }
}
