package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.trial.sample.RecordOrder;
import io.mrspec.launcher.trial.sample.Routing;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapreduce.Partitioner;

/** Looks for a group in two partitions, and finds out whether the keys or the values did that. */
final class GroupsWholeLaw implements Law {
  private static final int MAX_PAIRS = 256;

  @Override
  public String name() {
    return "groups-whole";
  }

  @Override
  public String rule() {
    return "All the records of a group go to one reducer.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    boolean maySplit = trial.has(Role.PARTITIONER) || trial.has(Role.GROUPING);
    if (trial.sample().routing().reducers() < 2
        || !maySplit
        || trial.sample().routing().stray().isPresent()) {
      return Optional.empty();
    }
    List<SampledRecord> sorted = trial.sample().sortedWithEveryKey();
    Optional<Breach> byValue = Optional.empty();
    try (Sandbox sandbox = trial.tasks().open()) {
      // Keys that the sort merely ties are the business of sort-ties.
      Collection<List<SampledRecord>> groups =
          trial.has(Role.GROUPING)
              ? RecordOrder.runs(sorted, KeyOrder.groupingOf(sandbox.conf()))
              : SampledRecord.byKey(sorted);
      int pairs = 0;
      for (List<SampledRecord> group : groups) {
        for (int index = 1; index < group.size() && pairs < MAX_PAIRS; index++) {
          SampledRecord one = group.get(index - 1);
          SampledRecord other = group.get(index);
          if (one.partition() != other.partition()) {
            pairs++;
            if (isMovedByKey(trial, one, other, sandbox)) {
              return Breach.error(
                  trial.culprit(Role.PARTITIONER),
                  "splits a group across reducers",
                  evidence(one, other),
                  "Name a partitioner that looks only at the fields which the grouping compares.");
            }
            if (byValue.isEmpty() && !one.value().hasBytesOf(other.value())) {
              byValue =
                  Breach.warning(
                      trial.culprit(Role.PARTITIONER),
                      "splits a group by its values",
                      evidence(one, other),
                      "If a key is to have one result, partition by the key alone.");
            }
          }
        }
      }
    }
    return byValue;
  }

  private static boolean isMovedByKey(
      Trial trial, SampledRecord one, SampledRecord other, Sandbox sandbox) throws IOException {
    if (one.key().hasBytesOf(other.key())) {
      return false;
    }
    if (one.value().hasBytesOf(other.value()) || trial.job().usesRanges()) {
      return true;
    }
    Partitioner<Object, Object> partitioner = Routing.partitioner(sandbox);
    int reducers = trial.sample().routing().reducers();
    return partitioner.getPartition(one.key().copy(sandbox), one.value().copy(sandbox), reducers)
        != partitioner.getPartition(other.key().copy(sandbox), one.value().copy(sandbox), reducers);
  }

  private static List<String> evidence(SampledRecord one, SampledRecord other) {
    return List.of(
        Evidence.of(one)
            + " goes to reducer "
            + one.partition()
            + " and "
            + Evidence.of(other)
            + " to reducer "
            + other.partition()
            + ", so each would reduce a part of their group");
  }
}
