package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.trial.sample.JobSample;
import io.mrspec.launcher.trial.sample.RecordOrder;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import io.mrspec.launcher.trial.sample.Spread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** Tries the sort and the grouping on small sets of keys, each against each. */
final class TotalOrderLaw implements Law {
  private static final int WIDE_SET = 24;
  private static final int MAX_NARROW_SETS = 512;

  @Override
  public String name() {
    return "total-order";
  }

  @Override
  public String rule() {
    return "A comparator answers for any two keys, and its answers fit one order.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    if (trial.job().isMapOnly()) {
      return Optional.empty();
    }
    List<SampledRecord> keys = Keys.firstOfEach(sortedIfPossible(trial.sample()));
    Optional<SampledRecord> unequal;
    try (Sandbox sandbox = trial.tasks().open()) {
      KeyOrder sort = KeyOrder.sortOf(sandbox.conf());
      OrderProbe probe = new OrderProbe(sort, trial.culprit(Role.SORT), false);
      try {
        keys = RecordOrder.sorted(keys, sort);
      } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
        return probe.throwsOnSomePair(keys, e);
      }
      Optional<Breach> breach = judge(probe, keys);
      if (breach.isEmpty() && trial.hasCustomOrder(Role.SORT) && !sort.hasSortBytes()) {
        breach = FractionTies.among(keys, sort, probe, sandbox);
      }
      KeyOrder grouping = KeyOrder.groupingOf(sandbox.conf());
      if (breach.isEmpty() && trial.has(Role.GROUPING)) {
        breach = judge(new OrderProbe(grouping, trial.culprit(Role.GROUPING), true), keys);
      }
      if (breach.isPresent()) {
        return breach;
      }
      unequal = unequalToItself(keys, grouping);
      if (unequal.isEmpty()) {
        return (trial.has(Role.GROUPING) ? unequalToItself(keys, sort) : unequal)
            .map(key -> SplitKeys.harmless(trial.culprit(Role.SORT), key));
      }
    }
    return Optional.of(SplitKeys.judge(trial, unequal.get()));
  }

  /** The later laws need this sort too, and it is the dearest step of all. */
  private static List<SampledRecord> sortedIfPossible(JobSample sample)
      throws IOException, InterruptedException {
    try {
      return sample.sortedWithEveryKey();
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      return sample.mappedWithEveryKey();
    }
  }

  private static Optional<SampledRecord> unequalToItself(List<SampledRecord> keys, KeyOrder order) {
    return keys.stream().filter(key -> Keys.compare(order, key, key) != 0).findFirst();
  }

  private static Optional<Breach> judge(OrderProbe probe, List<SampledRecord> sorted) {
    if (sorted.isEmpty()) {
      return probe.withoutKeys();
    }
    if (probe.isOrderByConstruction()) {
      return probe.eachAlone(sorted);
    }
    Optional<Breach> breach = probe.eachAgainstEach(Spread.evenly(sorted, WIDE_SET));
    // Most faults show between neighbours, and an overflow between keys that lie far apart.
    SplittableRandom random = new SplittableRandom(1);
    int step = 1 + sorted.size() / MAX_NARROW_SETS;
    for (int from = 0;
        breach.isEmpty() && sorted.size() > WIDE_SET && from < sorted.size() - 2;
        from += step) {
      List<SampledRecord> few = new ArrayList<>(sorted.subList(from, from + 3));
      few.add(sorted.get(random.nextInt(sorted.size())));
      breach = probe.eachAgainstEach(few);
    }
    return breach.isPresent() ? breach : probe.eachAlone(sorted);
  }
}
