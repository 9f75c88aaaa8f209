package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.trial.sample.Routing;
import java.util.List;
import java.util.Optional;

/** Judges what the partitioner answered while the mappers ran. */
final class PartitionRangeLaw implements Law {
  @Override
  public String name() {
    return "partition-range";
  }

  @Override
  public String rule() {
    return "A partitioner gives every record a number from 0 to one less than the number of reducers.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) {
    Routing.Stray stray = trial.sample().routing().stray().orElse(null);
    if (stray == null || !trial.sample().hasRealSettings()) {
      return Optional.empty();
    }
    Culprit culprit = trial.culprit(Role.PARTITIONER);
    int partition = stray.record().partition();
    boolean isAuto = trial.job().reducers().isEmpty();
    String given =
        "with "
            + trial.sample().routing().reducers()
            + " reducers"
            + (isAuto ? ", which 'auto' may pick, " : ", ")
            + Evidence.of(stray.record());
    if (stray.failure().isPresent()) {
      return Breach.error(
          culprit,
          "throws",
          List.of(given + " gets no partition", stray.failure().get().explanation()),
          "Give every key that the mapper writes a partition, the empty and the unknown ones too.");
    }
    List<String> evidence = List.of(given + " goes to partition " + partition);
    return partition < 0
        ? Breach.error(
            culprit,
            "gives a negative partition",
            evidence,
            "A hash can be negative, and % keeps its sign: use Math.floorMod(hash, reducers).")
        : Breach.error(
            culprit,
            "gives a partition that has no reducer",
            evidence,
            "Give the job a reducer for each partition ("
                + (partition + 1L)
                + " at least), or use Math.floorMod(partition, reducers).");
  }
}
