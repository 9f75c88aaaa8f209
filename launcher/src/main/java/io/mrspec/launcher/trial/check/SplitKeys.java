package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Written;
import java.io.IOException;
import java.util.List;

/**
 * Judges a comparator that finds a key unequal to itself. Rankings do so on purpose, to keep ties
 * apart, and it harms only a reducer that needs the records of one key together.
 */
final class SplitKeys {
  private static final String HEADLINE = "finds a key unequal to itself";
  private static final String CURE =
      "Break a tie by the rest of the key, and return 0 for equal keys. Compare objects with equals or compareTo, not ==.";

  private SplitKeys() {}

  static Breach harmless(Culprit culprit, SampledRecord key) {
    return new Breach(
        false,
        culprit,
        HEADLINE,
        List.of(
            Evidence.of(key.key())
                + " does not tie with itself, which does no harm on this sample"),
        CURE);
  }

  /** For the comparator that makes the job's groups. */
  static Breach judge(Trial trial, SampledRecord key) throws IOException, InterruptedException {
    Culprit culprit = trial.culprit(Role.GROUPING);
    List<SampledRecord> repeated =
        SampledRecord.byKey(trial.sample().sorted()).stream()
            .filter(records -> records.size() > 1)
            .flatMap(List::stream)
            .toList();
    if (!trial.has(Role.REDUCER) || repeated.isEmpty() || takesOnlyFirstValue(trial, repeated)) {
      return harmless(culprit, key);
    }
    return Experiment.against(trial, records -> SortTiesLaw.reduceApart(trial, records))
        .on(repeated)
        .filter(found -> !found.other().failed())
        .map(
            found ->
                new Breach(
                    true,
                    culprit,
                    HEADLINE + ", and so splits its records",
                    found.evidence("as one group, they would give"),
                    CURE))
        .orElse(harmless(culprit, key));
  }

  /** Such a reducer counts on a group for each record: joining them would lose all but one. */
  private static boolean takesOnlyFirstValue(Trial trial, List<SampledRecord> records)
      throws IOException, InterruptedException {
    Written joined = SortTiesLaw.reduceApart(trial, records);
    return !trial.differ(joined, SortTiesLaw.reduceApart(trial, Keys.firstOfEach(records)))
        && trial.differ(joined, SortTiesLaw.reduceApart(trial, ValueOrderLaw.reversed(records)));
  }
}
