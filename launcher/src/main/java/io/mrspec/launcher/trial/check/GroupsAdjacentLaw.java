package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.trial.sample.RecordOrder;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Looks, within each reducer's share, for two keys of one group with another key between them. */
final class GroupsAdjacentLaw implements Law {
  private static final int MAX_PAIRED_GROUPS = 128;

  @Override
  public String name() {
    return "groups-adjacent";
  }

  @Override
  public String rule() {
    return "A grouping joins only neighbours, so the sort must put a group's keys side by side.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    if (!trial.has(Role.GROUPING)) {
      return Optional.empty();
    }
    List<SampledRecord> sorted = trial.sample().sortedWithEveryKey();
    try (Sandbox sandbox = trial.tasks().open()) {
      KeyOrder sort = KeyOrder.sortOf(sandbox.conf());
      KeyOrder grouping = KeyOrder.groupingOf(sandbox.conf());
      for (List<SampledRecord> share :
          SampledRecord.divide(sorted, SampledRecord::partition).values()) {
        Optional<String> evidence = scattered(RecordOrder.runs(share, grouping), grouping);
        evidence = evidence.isPresent() ? evidence : leftToChance(share, sort, grouping);
        if (evidence.isPresent()) {
          Culprit culprit = trial.culprit(Role.SORT);
          return Breach.error(
              culprit,
              "scatters a group",
              List.of(
                  evidence.get(), "so " + trial.culprit(Role.GROUPING).name() + " can't join them"),
              "Sort first by the fields that the grouping compares, and only then by the others.");
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<String> scattered(List<List<SampledRecord>> groups, KeyOrder grouping) {
    // Most groupings are orders too, in which the pieces of a group fall side by side.

    TreeMap<Integer, Integer> seen =
        new TreeMap<>((a, b) -> Keys.compare(grouping, groups.get(a).get(0), groups.get(b).get(0)));
    for (int index = 0; index < groups.size(); index++) {
      Integer earlier = seen.putIfAbsent(index, index);
      if (earlier != null) {
        return parted(groups, earlier, index);
      }
    }
    // Any other answers only 'equal' or 'not', and has to be asked about each pair.
    int paired = grouping.hasSortBytes() ? 0 : Math.min(groups.size(), MAX_PAIRED_GROUPS);
    for (int a = 0; a < paired; a++) {
      for (int b = a + 2; b < Math.min(groups.size(), 2 * MAX_PAIRED_GROUPS); b++) {
        if (Keys.compare(grouping, groups.get(a).get(0), groups.get(b).get(0)) == 0) {
          return parted(groups, a, b);
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<String> parted(List<List<SampledRecord>> groups, int first, int second) {
    return Optional.of(
        Evidence.of(groups.get(first).get(0).key())
            + " and "
            + Evidence.of(groups.get(second).get(0).key())
            + " are one group, but "
            + Evidence.of(groups.get(first + 1).get(0).key())
            + " sorts between them");
  }

  /** Keys that the sort ties come in any order, so those of one group may come apart. */
  private static Optional<String> leftToChance(
      List<SampledRecord> sorted, KeyOrder sort, KeyOrder grouping) {
    for (List<SampledRecord> tied : RecordOrder.runs(sorted, sort)) {
      List<List<SampledRecord>> groups =
          tied.size() > 2 ? RecordOrder.runs(tied, grouping) : List.of();
      for (int index = 0; groups.size() > 1 && index < groups.size(); index++) {
        List<SampledRecord> group = groups.get(index);
        if (group.size() > 1) {
          return Optional.of(
              Evidence.of(group.get(0))
                  + " and "
                  + Evidence.of(group.get(1))
                  + " are one group, but the sort ties them with "
                  + Evidence.of(groups.get(index == 0 ? 1 : 0).get(0))
                  + ", which may come between");
        }
      }
    }
    return Optional.empty();
  }
}
