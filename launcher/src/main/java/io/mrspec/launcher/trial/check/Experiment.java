package io.mrspec.launcher.trial.check;

import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Written;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Runs the same records in two ways that must give one result. Where they do not, it makes sure
 * that neither chance nor the clock is the cause, and finds the fewest records that show it.
 */
final class Experiment {
  /** One way from map output to a result. */
  interface Way {
    Written run(List<SampledRecord> records) throws IOException, InterruptedException;
  }

  /** Records on which the two ways disagree, and what each gave. */
  record Difference(List<SampledRecord> records, Written usual, Written other) {
    /** The records and their usual result; then, after a phrase that ends in a verb, the other. */
    List<String> evidence(String otherWay) {
      return List.of(
          Evidence.of(records) + " give " + Evidence.of(usual, other),
          otherWay + " " + Evidence.of(other, usual));
    }
  }

  private static final int MAX_SHRINKING_STEPS = 48;

  /** A reducer that tosses a coin gets through these once in thousands of times. */
  private static final int CONFIRMATIONS = 6;

  private final Trial trial;
  private final Way usual;
  private final Way other;

  Experiment(Trial trial, Way usual, Way other) {
    this.trial = trial;
    this.usual = usual;
    this.other = other;
  }

  /** Compares a way with one plain reducer. */
  static Experiment against(Trial trial, Way other) {
    return new Experiment(trial, trial.tasks()::reduce, other);
  }

  Optional<Difference> on(List<SampledRecord> records) throws IOException, InterruptedException {
    return on(records, usual.run(records));
  }

  /** For records whose usual result is already known. */
  Optional<Difference> on(List<SampledRecord> records, Written known)
      throws IOException, InterruptedException {
    Difference whole = new Difference(records, known, other.run(records));
    if (!trial.differ(whole.usual(), whole.other()) || trial.differ(known, usual.run(records))) {
      return Optional.empty();
    }
    trial.allowTimeForProof();
    Difference least = shrink(whole);
    for (int round = 0; round < CONFIRMATIONS; round++) {
      if (trial.differ(least.usual(), usual.run(least.records()))
          || trial.differ(least.other(), other.run(least.records()))) {
        return Optional.empty();
      }
    }
    return Optional.of(least);
  }

  /** Leaves out ever smaller stretches, for as long as the difference stays of the same kind. */
  private Difference shrink(Difference whole) throws IOException, InterruptedException {
    Difference least = whole;
    int stretch = (whole.records().size() + 1) / 2;
    int from = 0;
    for (int step = 0;
        step < MAX_SHRINKING_STEPS && least.records().size() > 1 && trial.hasTimeToSpare();
        step++) {
      List<SampledRecord> fewer = new ArrayList<>(least.records());
      // From the end, so that the records which are shown are the first that show it.
      int to = fewer.size() - from;
      fewer.subList(Math.max(0, to - stretch), to).clear();
      Written result = usual.run(fewer);
      Difference found = new Difference(fewer, result, other.run(fewer));
      if (trial.differ(found.usual(), found.other())
          && found.usual().failed() == whole.usual().failed()
          && found.other().failed() == whole.other().failed()) {
        least = found;
      } else {
        from += stretch;
      }
      if (from >= least.records().size() && stretch == 1) {
        break;
      } else if (from >= least.records().size() || stretch >= least.records().size()) {
        stretch = (Math.min(stretch, least.records().size()) + 1) / 2;
        from = 0;
      }
    }
    return least;
  }
}
