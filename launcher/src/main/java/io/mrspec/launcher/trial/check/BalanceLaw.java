package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.core.record.FixedPartitions;
import io.mrspec.core.text.Counts;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.trial.sample.SampledRecord;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Counts the sample's records for each reducer. */
final class BalanceLaw implements Law {
  /** Fewer records than this fall unevenly by chance. */
  private static final int LEAST_RECORDS = 50;

  /** Half is no more than a fair share where there are two reducers. */
  private static final double TIMES_FAIR_SHARE = 1.6;

  /**
   * Files by rule, and ranges for auto, are as even as they can be. That matters only with real
   * work.
   */
  private static final long LEAST_BYTES_BY_RULE = 64 << 20;

  @Override
  public String name() {
    return "balance";
  }

  @Override
  public String rule() {
    return "A job takes as long as its busiest reducer.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    int reducers = trial.job().reducers().orElse(1);
    if (reducers < 2
        || trial.sample().routing().stray().isPresent()
        || !trial.sample().hasRealSettings()
        || isUnevenOnPurpose(trial)) {
      return Optional.empty();
    }
    // After a combiner, a common key is no more work than a rare one.
    boolean combines = trial.has(Role.COMBINER);
    List<SampledRecord> work =
        combines ? Keys.firstOfEach(trial.sample().sorted()) : trial.sample().sorted();
    if (work.size() < LEAST_RECORDS) {
      return Optional.empty();
    }
    List<SampledRecord> busiest =
        largest(SampledRecord.divide(work, SampledRecord::partition).values());
    if (busiest.size() <= work.size() * Math.max(0.5, TIMES_FAIR_SHARE / reducers)) {
      return Optional.empty();
    }
    List<SampledRecord> commonest = largest(SampledRecord.byKey(busiest));
    boolean isHot = 2 * commonest.size() > busiest.size();
    String share =
        "reducer "
            + busiest.get(0).partition()
            + " of "
            + reducers
            + " gets "
            + 100L * busiest.size() / work.size()
            + "% of the sample's "
            + Counts.of(work.size(), combines ? "key" : "record");
    return Breach.warning(
        trial.culprit(Role.PARTITIONER),
        "gives one reducer most of the records",
        List.of(
            isHot
                ? share
                    + "; the key "
                    + Evidence.of(commonest.get(0).key())
                    + " alone has "
                    + 100L * commonest.size() / work.size()
                    + "%"
                : share),
        isHot
            ? "Add a combiner, or spread that key over several keys and merge them in a second job."
            : "Partition by something that varies more. One group can't be split, so a large one needs a finer grouping.");
  }

  private static boolean isUnevenOnPurpose(Trial trial) {
    boolean isAuto =
        trial.job().usesRanges()
            && trial.job().entry().reducers().filter(given -> given.count().isEmpty()).isPresent();
    if (!isAuto && !trial.job().has(Role.PARTITIONER, FixedPartitions.class)) {
      return false;
    }
    long bytes = 0;
    for (PlannedSource source : trial.job().sources()) {
      bytes += source.files().isPresent() ? source.files().get().bytes() : 0;
    }
    return bytes < LEAST_BYTES_BY_RULE || trial.has(Role.COMBINER);
  }

  private static List<SampledRecord> largest(Collection<List<SampledRecord>> shares) {
    return Collections.max(shares, Comparator.comparingInt(List::size));
  }
}
