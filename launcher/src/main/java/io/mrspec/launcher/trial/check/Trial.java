package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.trial.sample.Contents;
import io.mrspec.launcher.trial.sample.JobSample;
import io.mrspec.launcher.trial.sample.Supervisor;
import io.mrspec.launcher.trial.sample.Tasks;
import io.mrspec.launcher.trial.sample.Written;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** One job before the laws: its sample, and what several laws want to know about it. */
final class Trial {
  /** Once a job looks wrong, a good answer matters more than a quick one. */
  private static final Duration TIME_FOR_PROOF = Duration.ofSeconds(20);

  private final boolean isPublished;
  private final JobSample sample;
  private final Supervisor supervisor;
  private final boolean precedesRun;
  private final Set<Class<?>> broken = new HashSet<>();
  private @Nullable Written plainResult;
  private @Nullable Boolean anyFavourMatters;
  private @Nullable Likeness likeness;
  private @Nullable List<MapperRuns> mappers;

  Trial(JobSample sample, Supervisor supervisor, boolean precedesRun, boolean isPublished) {
    this.isPublished = isPublished;
    this.sample = sample;
    this.supervisor = supervisor;
    this.precedesRun = precedesRun;
  }

  /** Whether the user gets to see the job's result. */
  boolean isPublished() {
    return isPublished;
  }

  JobSample sample() {
    return sample;
  }

  PlannedJob job() {
    return sample.job();
  }

  Tasks tasks() {
    return sample.tasks();
  }

  boolean precedesRun() {
    return precedesRun;
  }

  boolean has(Role role) {
    return job().part(role).isPresent();
  }

  /** Whether the job's part in a role is a class from outside Hadoop. */
  boolean hasCustom(Role role) {
    return Contents.isCustom(job().typeOf(role));
  }

  /** Whether a part is custom, or one of Hadoop's that only runs other classes. */
  static boolean runsCustomCode(PlannedPart part) {
    return Contents.isCustom(part.type())
        || part.type().getSimpleName().matches("(Chain|Multithreaded|Delegating).*");
  }

  /** Whether the user's own code orders or groups the keys, in this role. */
  boolean hasCustomOrder(Role role) {
    return !job().isMapOnly()
        && (hasCustom(role) || ((role == Role.SORT || has(role)) && hasCustomKey()));
  }

  boolean hasCustomKey() {
    return Contents.isCustom(job().mapOutput().key().orElse(Text.class));
  }

  Culprit culprit(Role role) {
    return Culprit.of(job(), role);
  }

  List<MapperRuns> mappers() {
    if (mappers == null) {
      mappers = MapperRuns.of(this);
    }
    return mappers;
  }

  /** What one reducer makes of the whole sample, with nothing combined. */
  Written plainResult() throws IOException, InterruptedException {
    if (plainResult == null) {
      plainResult =
          sample.routing().reducers() == 1 ? sample.output() : tasks().reduce(sample.sorted());
    }
    return plainResult;
  }

  /**
   * One run of the reducer, which spares a sound one a run for each favour. One that throws either
   * way may do so for two reasons.
   */
  boolean anyFavourMatters() throws IOException, InterruptedException {
    if (anyFavourMatters == null) {
      anyFavourMatters =
          plainResult().failed() || new KindReduce(KindReduce.Favour.ALL).changesResult(this);
    }
    return anyFavourMatters;
  }

  /** Whether two results differ by more than rounding and the order of their lines. */
  boolean differ(Written one, Written other) {
    if (one.failed() || other.failed()) {
      return one.failed() != other.failed() && !one.wasCutShort() && !other.wasCutShort();
    }
    List<String> lines = one.lines();
    List<String> others = other.lines();
    if (lines.equals(others)) {
      return false;
    }
    if (likeness == null) {
      likeness = new Likeness(sample.mapped());
    }
    return !likeness.holds(lines, others);
  }

  void allowTimeForProof() {
    supervisor.allow(TIME_FOR_PROOF);
  }

  boolean hasTimeToSpare() {
    return supervisor.hasTimeToSpare();
  }

  void noteBroken(Law law) {
    broken.add(law.getClass());
  }

  boolean breaks(Class<? extends Law> law) {
    return broken.contains(law);
  }
}
