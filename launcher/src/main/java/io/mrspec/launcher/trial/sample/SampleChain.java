package io.mrspec.launcher.trial.sample;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.RecordTypes;
import io.mrspec.launcher.prepare.PreparedJob;
import io.mrspec.launcher.prepare.Results;
import io.mrspec.launcher.prepare.Round;
import io.mrspec.launcher.runtime.engine.Tuning;
import io.mrspec.launcher.usercode.TaskFailure;
import io.mrspec.launcher.usercode.guard.StoppedException;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Takes a sample of the input through a pipeline's jobs. Each job leaves its result in a scratch
 * folder, so records, text, side files and counters reach the next as they do in a run.
 */
public final class SampleChain implements Results {
  /** Looks at each job in turn. */
  public interface Visitor {
    /** Returns whether the job's result is fit to be handed on. */
    boolean visit(JobSample sample) throws IOException, InterruptedException;

    /**
     * A job that could not be sampled. The jobs after it read nothing from it.
     *
     * @param reason whose first line quotes no record
     */
    void passOver(PlannedJob job, String reason);

    /** The same, where the input is to blame. */
    default void passOverUnreadable(PlannedJob job, String reason) {
      passOver(job, reason);
    }
  }

  private final Plan plan;
  private final Supervisor supervisor;
  private final Effort effort;
  private final Map<String, JobFolder> folders = new HashMap<>();
  private final Map<String, JobSample> samples = new HashMap<>();

  /** The jobs whose scratch folders hold all that a run would leave. */
  private final Set<String> exact = new HashSet<>();

  private volatile PlannedJob current;

  public SampleChain(Plan plan, Supervisor supervisor, Effort effort) {
    current = plan.jobs().get(0);
    this.plan = plan;
    this.supervisor = supervisor;
    this.effort = effort;
  }

  /** To be called on the supervisor's thread. Of a job that repeats, it takes the first round. */
  public void walk(Visitor visitor) throws IOException, InterruptedException {
    for (PlannedJob job : plan.jobs()) {
      current = job;
      folders.put(job.name(), Sandbox.newFolder(supervisor.scratch()));
      if (canSample(job, visitor)) {
        take(job, visitor);
      }
    }
  }

  /** Takes a sample of a job that stands alone. To be called on the supervisor's thread. */
  public static void visitAlone(PreparedJob job, Supervisor supervisor, Visitor visitor)
      throws InterruptedException {
    try {
      if (canSample(job.planned(), visitor)) {
        visitor.visit(
            new JobSample(job, supervisor, Effort.USUAL, true, HandOff.hasTypedFormat(job)));
      }
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      giveUp(job.planned(), e, visitor);
    }
  }

  private static boolean canSample(PlannedJob job, Visitor visitor) {
    if (job.entry().checks().isStatic()) {
      visitor.passOver(job, "its checks are static");
      return false;
    }
    if (!job.isMapOnly() && !hasWritables(job.mapOutput())) {
      visitor.passOver(job, "its map output " + job.mapOutput() + " is not of Writable classes");
      return false;
    }
    return true;
  }

  /** The job that the walk has come to. Any thread may ask. */
  public PlannedJob current() {
    return current;
  }

  @Override
  public JobFolder folderOf(String job) {
    return requireNonNull(folders.get(job));
  }

  @Override
  public long counter(Template.CounterValue counter, Location at) {
    JobSample sample = samples.get(counter.job());
    return sample == null ? 0 : sample.counter(counter.counter());
  }

  private void take(PlannedJob job, Visitor visitor) throws InterruptedException {
    try {
      PreparedJob prepared = PreparedJob.of(plan, job, Round.FIRST, this, folderOf(job.name()));
      HandOff handOff = new HandOff(plan, prepared);
      JobSample sample =
          new JobSample(
              prepared, supervisor, effort, exact.containsAll(job.waitsFor()), handOff.isTyped());
      samples.put(job.name(), sample);
      if (visitor.visit(sample) && isAwaited(job) && handOff.write(sample) && isComplete(sample)) {
        exact.add(job.name());
      }
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      giveUp(job, e, visitor);
    }
  }

  private static void giveUp(PlannedJob job, Throwable thrown, Visitor visitor)
      throws InterruptedException {
    if (ExceptionUtils.indexOfType(thrown, BadInputException.class) >= 0) {
      visitor.passOverUnreadable(job, reasonFor(thrown));
    } else {
      visitor.passOver(job, reasonFor(thrown));
    }
  }

  /** Why a trial came to nothing, with a first line that quotes no record. */
  public static String reasonFor(Throwable thrown) throws InterruptedException {
    Optional<StoppedException> stop = StoppedException.in(thrown);
    if (stop.isEmpty() && thrown instanceof InterruptedException givenUp) {
      throw givenUp;
    }
    return stop.map(StoppedException::reason)
        .orElseGet(
            () ->
                "something failed\n  "
                    + TaskFailure.of(thrown, "the trial", "").explanation().replace("\n", "\n  "));
  }

  private boolean isAwaited(PlannedJob job) {
    for (PlannedJob later : plan.jobs()) {
      if (later.waitsFor().contains(job.name())) {
        return true;
      }
    }
    return false;
  }

  private static boolean isComplete(JobSample sample) throws IOException, InterruptedException {
    return sample.isWhole()
        && sample.job().entry().repeat().isEmpty()
        && !sample.output().failed()
        && sample.output().diverted().isEmpty();
  }

  private static boolean hasWritables(RecordTypes types) {
    return Tuning.areWritable(types.key().orElse(Object.class), types.value().orElse(Object.class));
  }
}
