package io.mrspec.launcher.check;

import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Problem;
import io.mrspec.core.text.Counts;
import io.mrspec.launcher.job.Scratch;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.plan.SpecFile;
import io.mrspec.launcher.sample.Effort;
import io.mrspec.launcher.sample.JobSample;
import io.mrspec.launcher.sample.SampleChain;
import io.mrspec.launcher.sample.Supervisor;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Tries every law on every job of a plan, within a time limit. */
public final class Checks implements SampleChain.Visitor {
  private static final Duration TIME_BEFORE_RUN = Duration.ofSeconds(1);
  private static final Duration TIME_ALONE = Duration.ofSeconds(10);

  private final Plan plan;
  private final boolean precedesRun;
  private final Supervisor supervisor;

  // The sample's thread may outlive the checks, and go on adding to these.
  private final List<Finding> findings = new java.util.concurrent.CopyOnWriteArrayList<>();
  private final List<String> notes = new java.util.concurrent.CopyOnWriteArrayList<>();

  private Checks(Plan plan, Scratch scratch, boolean precedesRun) {
    this.plan = plan;
    this.precedesRun = precedesRun;
    supervisor = new Supervisor(scratch, precedesRun ? TIME_BEFORE_RUN : TIME_ALONE);
  }

  /**
   * The checks that a run starts with. Returns their warnings.
   *
   * @throws SpecException if they find an error
   */
  public static List<String> beforeRun(Plan plan, Scratch scratch)
      throws IOException, InterruptedException {
    if (plan.request().has(Request.Flag.NO_CHECK)) {
      return List.of();
    }
    boolean isInstalled =
        plan.classPath().isEmpty() && !SpecFile.isFileName(plan.request().pipeline());
    return new Checks(plan, scratch, true)
        .judge(isInstalled ? Effort.LIGHT : Effort.USUAL, new ArrayList<>())
        .requirePassed()
        .warnings();
  }

  /** The checks alone, with more patience for slow classes. */
  public static CheckResult alone(Plan plan) throws IOException, InterruptedException {
    try (Scratch scratch = Scratch.create()) {
      List<String> warnings =
          new ArrayList<>(plan.warnings().stream().map(Problem::toString).toList());
      return new Checks(plan, scratch, false).judge(Effort.PATIENT, warnings);
    }
  }

  @Override
  public boolean visit(JobSample sample) throws InterruptedException {
    PlannedJob job = sample.job();
    Trial trial = new Trial(plan, sample, supervisor, precedesRun);
    boolean isSound = true;
    for (int index = 0; isSound && index < Laws.ALL.size(); index++) {
      Law law = Laws.ALL.get(index);
      Optional<Breach> breach = isSkipped(law, job) ? Optional.empty() : verdict(law, trial);
      if (breach.isPresent()) {
        findings.add(breach.get().of(law, job));
        trial.noteBroken(law);
        isSound = !breach.get().isError();
      }
    }
    if (!precedesRun) {
      describe(sample);
    }

    return isSound;
  }

  @Override
  public void passOver(PlannedJob job, String reason) {
    notes.add("job '" + job.name() + "': not tried on a sample: " + reason);
  }

  private CheckResult judge(Effort effort, List<String> warnings)
      throws IOException, InterruptedException {
    SampleChain chain = new SampleChain(plan, supervisor, effort);
    if (!supervisor.finishes(() -> chain.walk(this))) {
      PlannedJob job = chain.current();
      String advice =
          precedesRun
              ? "'mrspec check' waits longer, and 'checks: static' leaves the job out"
              : "one of its classes is slow, or never returns";
      warnings.add(
          new Problem(
                  job.entry().at(),
                  "job '" + job.name() + "': the checks ran out of time here; " + advice)
              .toString());
    }
    return new CheckResult(findings, warnings, notes);
  }

  private static Optional<Breach> verdict(Law law, Trial trial) throws InterruptedException {
    try {
      return law.judge(trial);
    } catch (IOException
        | RuntimeException
        | LinkageError
        | AssertionError
        | StackOverflowError undecided) {
      return Optional.empty();
    }
  }

  private static boolean isSkipped(Law law, PlannedJob job) {
    for (Located<String> skipped : job.entry().checks().skip()) {
      if (skipped.value().equals(law.name())) {
        return true;
      }
    }
    return false;
  }

  private void describe(JobSample sample) {
    String job = "job '" + sample.job().name() + "': ";
    long read = sample.mapping().recordsRead();
    if (read == 0 && sample.mapped().isEmpty()) {
      notes.add(
          job
              + "no record reached it, so only the checks that need none were made"
              + (plan.hasInput() ? "" : "; give -i PATH for the rest"));
    } else {
      notes.add(
          job
              + "tried on "
              + (sample.hasWholeInput() ? "all of its input" : "a sample of its input")
              + (read == 0 ? "" : ", " + Counts.of(read, "record")));
    }
    sample
        .mapping()
        .badRecord()
        .ifPresent(
            bad ->
                notes.add(
                    job
                        + "passed over a bad record, which a run counts against --max-bad-records: "
                        + bad.file()
                        + (bad.line() > 0 ? ":" + bad.line() : "")
                        + ": "
                        + bad.reason()));
  }
}
