package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Spread;
import io.mrspec.launcher.trial.sample.Written;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Reduces the sample uncombined, and after each way of {@link Spilling}. */
final class CombinerResultLaw implements Law {
  /** A mean of means is right for fewer values than this. */
  private static final int TELLING_GROUP = 3;

  private static final int MAX_PERMUTED = 4;

  @Override
  public String name() {
    return "combiner-result";
  }

  @Override
  public String rule() {
    return "Hadoop runs a combiner zero, one or more times, on any share of a key's values, so none of that may change the result.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    if (!trial.has(Role.COMBINER)
        || trial.sample().mapped().isEmpty()
        || SoundPairs.isIn(trial.job())) {
      return Optional.empty();
    }
    List<SampledRecord> sorted = trial.sample().sorted();
    Optional<Breach> breach = judge(trial, sorted, trial.plainResult());
    if (breach.isPresent()
        || SampledRecord.byKey(sorted).stream().anyMatch(group -> group.size() >= TELLING_GROUP)) {
      return breach;
    }
    // Where keys seldom repeat, a sample has no group to show the fault. One that is made up proves
    // less.
    SampledRecord first = sorted.get(0);
    List<SampledRecord> borrowed =
        Spread.evenly(sorted, 2 * TELLING_GROUP).stream()
            .filter(record -> record.source() == first.source())
            .map(record -> first.withValue(record.value()))
            .toList();
    Written plain = trial.tasks().reduce(borrowed);
    return plain.failed()
        ? Optional.empty()
        : judge(trial, borrowed, plain)
            .map(
                found -> {
                  List<String> evidence =
                      new ArrayList<>(
                          List.of(
                              "no key has three values in the sample, so one was lent those of other keys"));
                  evidence.addAll(found.evidence());
                  return new Breach(
                      false, found.culprit(), found.headline(), evidence, found.cure());
                });
  }

  private static Optional<Breach> judge(Trial trial, List<SampledRecord> sorted, Written plain)
      throws IOException, InterruptedException {
    Optional<Breach> doubt = Optional.empty();
    for (Spilling spilling : Spilling.values()) {
      if (trial.differ(plain, result(trial, spilling, sorted, false))) {
        Optional<Experiment.Difference> found =
            Experiment.against(trial, records -> result(trial, spilling, records, true))
                .on(sorted, plain);
        if (found.isEmpty()) {
          return doubt;
        }
        Breach breach = breach(trial, spilling, found.get());
        if (breach.isError()) {
          return Optional.of(breach);
        }
        doubt = doubt.isPresent() ? doubt : Optional.of(breach);
      }
    }
    return doubt;
  }

  private static Written result(
      Trial trial, Spilling spilling, List<SampledRecord> sorted, boolean forEvidence)
      throws IOException, InterruptedException {
    Written combined = spilling.combine(sorted, trial.tasks(), forEvidence);
    return combined.failed() ? combined : trial.tasks().reduce(combined.records());
  }

  private static Breach breach(Trial trial, Spilling spilling, Experiment.Difference difference)
      throws IOException, InterruptedException {
    Written combined = spilling.combine(difference.records(), trial.tasks(), true);
    List<String> evidence =
        List.of(
            "the mapper writes " + Evidence.of(difference.records()),
            "not combined, they give " + Evidence.of(difference.usual(), difference.other()),
            spilling.description()
                + (combined.failed()
                    ? ", they give "
                    : ", they become " + Evidence.of(combined.records()) + "\nand give ")
                + Evidence.of(difference.other(), difference.usual()));
    Breach breach =
        new Breach(
            true,
            trial.culprit(Role.COMBINER),
            "changes the job's result",
            evidence,
            "Combine only what can be combined again, in the mapper's own form: for a mean, carry a sum and a count. Or drop the combiner.");
    // A combiner that can't even start may need something that only a real task has.
    boolean neverWorks = combined.failed() && spilling == Spilling.ONCE;
    return neverWorks || isOnlyOrder(trial, difference) ? breach.asWarning() : breach;
  }

  /**
   * Whether the uncombined values, in some other order that a shuffle may give them, have that
   * result.
   */
  private static boolean isOnlyOrder(Trial trial, Experiment.Difference difference)
      throws IOException, InterruptedException {
    List<SampledRecord> records = difference.records();
    if (records.size() > MAX_PERMUTED) {
      return !difference.other().failed()
          && trial.differ(
              difference.usual(), trial.tasks().reduce(ValueOrderLaw.reversed(records)));
    }
    for (Iterator<List<SampledRecord>> orders =
            new org.apache.commons.collections4.iterators.PermutationIterator<>(records);
        orders.hasNext(); ) {
      if (!trial.differ(difference.other(), trial.tasks().reduce(orders.next()))) {
        return true;
      }
    }
    return false;
  }
}
