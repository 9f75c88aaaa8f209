package io.mrspec.launcher.trial.check;

import io.mrspec.core.spec.Problem;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.trial.sample.Effort;
import io.mrspec.launcher.trial.sample.JobSample;
import io.mrspec.launcher.trial.sample.SampleChain;
import io.mrspec.launcher.trial.sample.Supervisor;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tries every law on every job of a plan, and says which it could not. */
public final class Checks implements SampleChain.Visitor {
  /** The sample's size bounds the work. These times are for classes that are slow or stuck. */
  private static final Duration TIME_BEFORE_RUN = Duration.ofSeconds(4);

  private static final Duration TIME_ALONE = Duration.ofSeconds(20);

  /** A long pipeline needs no slow class to use up the time. */
  private static final Duration TIME_FOR_EACH_JOB = Duration.ofSeconds(1);

  private final Plan plan;
  private final boolean precedesRun;
  private final Supervisor supervisor;

  // The sample's thread may outlive the checks, and go on adding to these.
  private final List<Finding> findings = new CopyOnWriteArrayList<>();
  private final Coverage coverage = new Coverage();
  private volatile String step = "its sample";

  private Checks(Plan plan, Scratch scratch, boolean precedesRun) {
    this.plan = plan;
    this.precedesRun = precedesRun;
    Duration time = precedesRun ? TIME_BEFORE_RUN : TIME_ALONE;
    supervisor =
        new Supervisor(scratch, time.plus(TIME_FOR_EACH_JOB.multipliedBy(plan.jobs().size() - 1L)));
  }

  /**
   * The checks that a run starts with. Returns their warnings, whose first lines quote no record.
   *
   * @throws SpecException if they find an error
   */
  public static List<String> beforeRun(Plan plan, Scratch scratch)
      throws IOException, InterruptedException {
    if (plan.request().has(Request.Flag.NO_CHECK)) {
      return List.of();
    }
    return new Checks(plan, scratch, true)
        .judge(Effort.isInstalled(plan) ? Effort.LIGHT : Effort.USUAL, new ArrayList<>())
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
    Map<String, List<String>> untried = new LinkedHashMap<>();
    for (Law law : Laws.ALL) {
      step = "the law " + law.name();
      Optional<Breach> breach = Optional.empty();
      try {
        breach =
            job.entry().checks().skip().stream()
                    .anyMatch(skipped -> skipped.value().equals(law.name()))
                ? breach
                : law.judge(trial);
      } catch (IOException | InterruptedException | RuntimeException | Error e) {
        untried.computeIfAbsent(SampleChain.reasonFor(e), why -> new ArrayList<>()).add(law.name());
      }
      if (breach.isPresent()) {
        findings.add(breach.get().of(law, job));
        trial.noteBroken(law);
        if (breach.get().isError()) {
          step = "its sample";
          return false;
        }
      }
    }
    step = "its sample";
    untried.forEach((why, laws) -> coverage.warn(job, String.join(", ", laws), why));
    coverage.describe(sample, plan.hasInput());
    return untried.isEmpty();
  }

  @Override
  public void passOver(PlannedJob job, String reason) {
    if (job.entry().checks().isStatic()) {
      coverage.lacks(job, "not tried on a sample: " + reason);
    } else {
      coverage.warn(job, "its classes", reason);
    }
  }

  private CheckResult judge(Effort effort, List<String> warnings)
      throws IOException, InterruptedException {
    SampleChain chain = new SampleChain(plan, supervisor, effort);
    if (!supervisor.finishes(() -> chain.walk(this))) {
      coverage.warn(
          chain.current(),
          step + " and all after that",
          "the checks ran out of time; "
              + (precedesRun
                  ? "'mrspec check' waits longer, and 'checks: static' leaves the job out"
                  : "one of its classes is slow, or never returns"));
    }
    warnings.addAll(coverage.warnings());
    return new CheckResult(findings, warnings, coverage.notes(), coverage.isComplete());
  }
}
