package io.mrspec.launcher.trial.check;

import io.mrspec.core.spec.Problem;
import io.mrspec.launcher.check.CheckResult;
import io.mrspec.launcher.check.Finding;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.Request;
import io.mrspec.launcher.prepare.PreparedJob;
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
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Tries every law on every job of a plan, and says which it could not. */
public final class Checks implements SampleChain.Visitor {
  /** The sample's size bounds the work. These times are for classes that are slow or stuck. */
  private static final Duration TIME_BEFORE_RUN = Duration.ofSeconds(4);

  private static final Duration TIME_ALONE = Duration.ofSeconds(20);

  /** A long pipeline needs no slow class to use up the time. */
  private static final Duration TIME_FOR_EACH_JOB = Duration.ofSeconds(1);

  private final Predicate<PlannedJob> isPublished;
  private final boolean hasInput;
  private final Consumer<JobSample> sampled;
  private final boolean precedesRun;
  private final Supervisor supervisor;

  // The sample's thread may outlive the checks, and go on adding to these.
  private final List<Finding> findings = new CopyOnWriteArrayList<>();
  private final Coverage coverage = new Coverage();
  private volatile String step = "its sample";

  private Checks(Plan plan, Scratch scratch, boolean precedesRun, Consumer<JobSample> sampled) {
    this(
        job -> plan.publishedAs(job).isPresent(),
        plan.hasInput(),
        plan.jobs().size(),
        scratch,
        precedesRun,
        sampled);
  }

  private Checks(
      Predicate<PlannedJob> isPublished,
      boolean hasInput,
      int jobs,
      Scratch scratch,
      boolean precedesRun,
      Consumer<JobSample> sampled) {
    this.isPublished = isPublished;
    this.hasInput = hasInput;
    this.sampled = sampled;
    this.precedesRun = precedesRun;
    Duration time = precedesRun ? TIME_BEFORE_RUN : TIME_ALONE;
    supervisor = new Supervisor(scratch, time.plus(TIME_FOR_EACH_JOB.multipliedBy(jobs - 1L)));
  }

  /**
   * The checks that a run starts with. Returns their warnings, whose first lines quote no record.
   *
   * @param sampled is shown each job's sample
   * @throws SpecException if they find an error
   */
  public static List<String> beforeRun(Plan plan, Scratch scratch, Consumer<JobSample> sampled)
      throws IOException, InterruptedException {
    if (plan.request().has(Request.Flag.NO_CHECK) || Effort.isProven(plan)) {
      return List.of();
    }
    return new Checks(plan, scratch, true, sampled)
        .judge(plan, Effort.beforeRun(plan), new ArrayList<>())
        .requirePassed()
        .warnings();
  }

  /** The same checks of one job that no plan has made. */
  public static CheckResult beforeRun(PreparedJob job, Scratch scratch)
      throws IOException, InterruptedException {
    Checks checks = new Checks(any -> true, true, 1, scratch, true, sample -> {});
    return checks.judge(
        () -> SampleChain.visitAlone(job.copy(), checks.supervisor, checks),
        job::planned,
        "--no-check skips them",
        new ArrayList<>());
  }

  /** The checks alone, with more patience for slow classes. */
  public static CheckResult alone(Plan plan) throws IOException, InterruptedException {
    try (Scratch scratch = Scratch.create()) {
      List<String> warnings =
          new ArrayList<>(plan.warnings().stream().map(Problem::toString).toList());
      return new Checks(plan, scratch, false, sample -> {}).judge(plan, Effort.PATIENT, warnings);
    }
  }

  @Override
  public boolean visit(JobSample sample) throws InterruptedException {
    PlannedJob job = sample.job();
    sampled.accept(sample);
    Trial trial = new Trial(sample, supervisor, precedesRun, isPublished.test(job));
    Map<String, List<String>> untried = new LinkedHashMap<>();
    for (Law law : Laws.ALL) {
      step = "the law " + law.name();
      Optional<Breach> breach = Optional.empty();
      try {
        breach = job.skips(law.name()) ? breach : law.judge(trial);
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
    coverage.describe(sample, hasInput);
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

  @Override
  public void passOverUnreadable(PlannedJob job, String reason) {
    // A run is about to say the same.
    if (!precedesRun) {
      passOver(job, reason);
    }
  }

  private CheckResult judge(Plan plan, Effort effort, List<String> warnings)
      throws IOException, InterruptedException {
    SampleChain chain = new SampleChain(plan, supervisor, effort);
    String advice =
        precedesRun
            ? "'mrspec check' waits longer, and 'checks: static' leaves the job out"
            : "one of its classes is slow, or never returns";
    return judge(() -> chain.walk(this), chain::current, advice, warnings);
  }

  private CheckResult judge(
      Supervisor.Work work, Supplier<PlannedJob> current, String ifSlow, List<String> warnings)
      throws IOException, InterruptedException {
    if (!supervisor.finishes(work)) {
      coverage.warn(
          current.get(), step + " and all after that", "the checks ran out of time; " + ifSlow);
    }
    warnings.addAll(coverage.warnings());
    return new CheckResult(findings, warnings, coverage.notes(), coverage.isComplete());
  }
}
