package io.mrspec.launcher.trial.check;

import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.PrimitiveIterator;
import org.apache.hadoop.io.Writable;

/**
 * Finds {@code (int) (a - b)} on fractions, which ties all that lie less than 1 apart. Ranks or
 * shares may all lie so close that no three sampled keys contradict each other, so where two tie,
 * keys are made up until three do. A sort by the whole part alone stays an order, and passes.
 */
final class FractionTies {
  /** One step is less than 1, and two are more. */
  private static final double[] STEPS = {0, 0.75, 1.5};

  private static final int MAX_TIES = 8;

  private FractionTies() {}

  /** For keys that are sorted, and differ in their bytes. */
  static Optional<Breach> among(
      List<SampledRecord> keys, KeyOrder sort, OrderProbe probe, Sandbox sandbox)
      throws IOException {
    Optional<Breach> breach = Optional.empty();
    for (int at = 1, ties = 0; at < keys.size() && ties < MAX_TIES && breach.isEmpty(); at++) {
      if (Keys.compare(sort, keys.get(at - 1), keys.get(at)) == 0) {
        ties++;
        breach = between(keys.get(at - 1).key(), keys.get(at).key(), probe, sandbox);
      }
    }
    return breach;
  }

  private static Optional<Breach> between(Item one, Item other, OrderProbe probe, Sandbox sandbox)
      throws IOException {
    List<Double> own = fractionsOf(one.copy(sandbox));
    List<Double> others = fractionsOf(other.copy(sandbox));
    Optional<Breach> breach = Optional.empty();
    for (int place = 0; place < Math.min(own.size(), others.size()); place++) {
      if (breach.isEmpty() && !own.get(place).equals(others.get(place))) {
        breach = circle(one, own, place, probe, sandbox);
      }
    }
    return breach.map(
        found ->
            found.after(
                "the sample's keys "
                    + Evidence.of(one)
                    + " and "
                    + Evidence.of(other)
                    + " tie; with keys made up near them,"));
  }

  private static List<Double> fractionsOf(Writable key) {
    List<Double> fractions = new ArrayList<>();
    KeyNumbers.fractions(
            fraction -> {
              fractions.add(fraction);
              return fraction;
            })
        .visit(key);
    return fractions;
  }

  private static Optional<Breach> circle(
      Item model, List<Double> fractions, int place, OrderProbe probe, Sandbox sandbox) {
    List<KeyNumbers> changes = new ArrayList<>();
    for (double step : STEPS) {
      double[] moved = fractions.stream().mapToDouble(Double::doubleValue).toArray();
      moved[place] += step;
      PrimitiveIterator.OfDouble next = Arrays.stream(moved).iterator();
      changes.add(KeyNumbers.fractions(fraction -> next.nextDouble()));
    }
    return probe.contradictionAmong(model, changes, sandbox);
  }
}
