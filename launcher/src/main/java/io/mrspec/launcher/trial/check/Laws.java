package io.mrspec.launcher.trial.check;

import io.mrspec.core.spec.JobEntry;
import io.mrspec.core.spec.JobSpec;
import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.Spelling;
import java.util.List;

/** Every law, in the order in which they are tried: each may count on those before it. */
public final class Laws {
  static final List<Law> ALL =
      List.of(
          new OverridesLaw(),
          new MapTypesLaw(),
          new RoundTripLaw(),
          new FieldsWrittenLaw(),
          new StaleBytesLaw(),
          new TotalOrderLaw(),
          new OverflowLaw(),
          new RawOrderLaw(),
          new PartitionRangeLaw(),
          new PartitionStableLaw(),
          new GroupsAdjacentLaw(),
          new GroupsWholeLaw(),
          new SortTiesLaw(),
          new CombinerKeysLaw(),
          new AddsSumsLaw(),
          new CombinerResultLaw(),
          new ReusedObjectsLaw(),
          new SinglePassLaw(),
          new ValueOrderLaw(),
          new ReducerCountLaw(),
          new BalanceLaw(),
          new PrintableLaw(),
          new CompletesLaw());

  private Laws() {}

  public static List<String> names() {
    return ALL.stream().map(Law::name).toList();
  }

  /** Refuses a spec that skips a law which does not exist. */
  public static void requireKnown(JobSpec spec) {
    Problems problems = new Problems();
    for (JobEntry job : spec.jobs()) {
      for (Located<String> skipped : job.checks().skip()) {
        if (!names().contains(skipped.value())) {
          String hint = Spelling.suggest(skipped.value(), names());
          problems.add(
              skipped.at(),
              "no law is named '"
                  + skipped.value()
                  + "'"
                  + (hint.isEmpty() ? "; choose from " + String.join(", ", names()) : hint));
        }
      }
    }
    problems.throwIfAny();
  }
}
