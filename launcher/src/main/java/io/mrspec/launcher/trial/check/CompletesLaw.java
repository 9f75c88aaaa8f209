package io.mrspec.launcher.trial.check;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.trial.sample.JobSample;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Tells of a mapper or a reducer that threw. That proves a fault only where the class was given
 * just what a run gives it, and then a run is about to say so itself.
 */
final class CompletesLaw implements Law {
  @Override
  public String name() {
    return "completes";
  }

  @Override
  public String rule() {
    return "One exception from a mapper or a reducer fails the whole job.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    JobSample sample = trial.sample();
    TaskFailure failure = sample.mapping().failure().orElse(null);
    if (failure == null) {
      boolean tells = !trial.precedesRun() && !sample.output().wasCutShort() && sample.isWhole();
      return tells
          ? sample.output().failure().flatMap(thrown -> breach(trial.culprit(Role.REDUCER), thrown))
          : Optional.empty();
    }
    if (isAboutInput(failure)
        || sample.routing().misfit().isPresent()
        || (sample.hasWholeInput() && trial.precedesRun())) {
      return Optional.empty();
    }
    int source = sample.mapping().failedSource();
    boolean readsInput =
        trial.job().sources().get(source).from().isEmpty() && sample.hasRealSettings();
    Optional<Breach> breach =
        readsInput || sample.hasWholeInput()
            ? breach(Culprit.mapper(trial.job(), source), failure)
            : Optional.empty();
    // A task on a cluster may have libraries and files that this process lacks.
    boolean isProven =
        readsInput
            && sample.hasWholeInput()
            && TaskSettings.isLocal(trial.job().conf())
            && trial.job().waitsFor().isEmpty();
    return isProven ? breach.map(Breach::asError) : breach;
  }

  /** Input that can't be read is the run's to report. */
  private static boolean isAboutInput(TaskFailure failure) {
    return failure.needsPlainSplits()
        || org.apache.commons.lang3.exception.ExceptionUtils.indexOfType(
                failure, BadInputException.class)
            >= 0;
  }

  private static Optional<Breach> breach(Culprit culprit, TaskFailure failure) {
    return Breach.warning(
        culprit,
        "throws on the sample",
        List.of(failure.explanation()),
        "Make it handle that record, or count it and pass over it.");
  }
}
