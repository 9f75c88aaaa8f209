package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.trial.sample.RecordOrder;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Runs the combiner once, and compares the keys and classes that come out with those that went in.
 */
final class CombinerKeysLaw implements Law {
  private static final String CURE =
      "Write each result under the key that came in, and leave labels and final forms to the reducer.";

  @Override
  public String name() {
    return "combiner-keys";
  }

  @Override
  public String rule() {
    return "A combiner's output is not sorted or partitioned again, so it keeps its keys, their order and their classes.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    if (!trial.has(Role.COMBINER)) {
      return Optional.empty();
    }
    for (List<SampledRecord> input :
        SampledRecord.divide(trial.sample().sortedWithEveryKey(), SampledRecord::source).values()) {
      if (judge(trial, input, false).isPresent()) {
        return judge(trial, input, true);
      }
    }
    return Optional.empty();
  }

  private static Optional<Breach> judge(Trial trial, List<SampledRecord> input, boolean forEvidence)
      throws IOException, InterruptedException {
    Culprit culprit = trial.culprit(Role.COMBINER);
    List<SampledRecord> output = trial.tasks().combine(input, forEvidence).records();
    for (SampledRecord record : output) {
      if (!record.key().type().equals(input.get(0).key().type())
          || !record.value().type().equals(input.get(0).value().type())) {
        return Breach.error(
            culprit,
            "changes the records' classes",
            List.of(MapTypesLaw.describe(record, trial.job().mapOutput())),
            "A combiner writes the classes that it reads. A reducer that does not can't be one.");
      }
    }
    Optional<SampledRecord> stranger;
    try (Sandbox sandbox = trial.tasks().open()) {
      KeyOrder sort = KeyOrder.sortOf(sandbox.conf());
      stranger = stranger(input, output, KeyOrder.combinerGroupingOf(sandbox.conf()));
      for (int index = 1; stranger.isEmpty() && index < output.size(); index++) {
        if (RecordOrder.isAfter(
            output.get(index - 1).key().array(), output.get(index).key().array(), sort)) {
          return Breach.error(
              culprit,
              "writes its keys out of order",
              List.of(
                  "it writes "
                      + Evidence.of(output.get(index - 1))
                      + " before "
                      + Evidence.of(output.get(index))
                      + ", which the merge would take as sorted"),
              "Write each key's result in its own call of reduce, not later from cleanup.");
        }
      }
    }
    if (stranger.isEmpty()) {
      return Optional.empty();
    }
    List<SampledRecord> first = SampledRecord.byKey(input).iterator().next();
    List<SampledRecord> ofFirst = trial.tasks().combine(first, forEvidence).records();
    boolean firstShowsIt =
        !ofFirst.isEmpty() && ofFirst.get(0).key().hasBytesOf(stranger.get().key());
    String evidence =
        firstShowsIt
            ? Evidence.of(first) + " becomes " + Evidence.of(ofFirst)
            : "it writes " + Evidence.of(stranger.get()) + ", but was given no such key";
    return Breach.error(culprit, "changes keys", List.of(evidence), CURE);
  }

  /** The first record written whose key is in none of the groups that were read. */
  private static Optional<SampledRecord> stranger(
      List<SampledRecord> input, List<SampledRecord> output, KeyOrder grouping) {
    Set<ByteBuffer> given = new HashSet<>();
    for (SampledRecord record : input) {
      given.add(record.key().bytes());
    }
    int from = 0;
    for (SampledRecord record : output) {
      // The search goes on where the last one ended, since both lists are in one order.
      for (int step = 0;
          !given.contains(record.key().bytes())
              && Keys.compare(grouping, input.get(from), record) != 0;
          step++) {
        if (step == input.size()) {
          return Optional.of(record);
        }
        from = (from + 1) % input.size();
      }
    }
    return Optional.empty();
  }
}
