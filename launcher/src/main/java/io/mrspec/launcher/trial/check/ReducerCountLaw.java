package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.record.FixedPartitions;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.trial.sample.CarriedState;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Tasks;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Reduces the sample in one task and in several, and compares the results. */
final class ReducerCountLaw implements Law {
  /** With two cuts, one is likely to fall among groups that a reducer treats as a run. */
  private static final int RANGES = 3;

  @Override
  public String name() {
    return CarriedState.LAW;
  }

  @Override
  public String rule() {
    return "Each reducer sees only its own share of the keys, and has its own setup and cleanup.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    PlannedJob job = trial.job();
    // Files by rule are each meant to stand alone.
    boolean isByRule = job.has(Role.PARTITIONER, FixedPartitions.class);
    if (job.reducers().orElse(2) < 2
        || isByRule
        || job.part(Role.REDUCER).filter(Trial::runsCustomCode).isEmpty()
        || trial.sample().mapped().isEmpty()
        || trial.breaks(GroupsWholeLaw.class)
        || trial.breaks(SortTiesLaw.class)) {
      return Optional.empty();
    }
    Tasks tasks = trial.tasks();
    boolean isDivided = trial.sample().routing().reducers() > 1;
    int count = isDivided ? trial.sample().routing().reducers() : RANGES;
    Experiment experiment =
        new Experiment(
            trial,
            records -> tasks.reduceAmong(1, records),
            records -> tasks.reduceAmong(count, records));
    List<SampledRecord> sorted = trial.sample().sorted();
    boolean isAuto = job.reducers().isEmpty();
    return (isDivided
            ? experiment.on(sorted)
            : experiment.on(tasks.inRanges(sorted, count), trial.plainResult()))
        .map(
            found ->
                new Breach(
                    isAuto,
                    trial.culprit(Role.REDUCER),
                    "gives a result that depends on the number of reducers",
                    found.evidence(
                        "that is with one reducer; with "
                            + count
                            + (isAuto ? ", which 'auto' may pick," : "")
                            + " they give"),
                    "For one result over all keys, give the job 'reducers: 1', or merge the reducers' results in a second job."));
  }
}
