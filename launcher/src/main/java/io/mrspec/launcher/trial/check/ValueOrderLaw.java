package io.mrspec.launcher.trial.check;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Tasks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reduces the sample again with each key's values reversed, and compares the results. */
final class ValueOrderLaw implements Law {
  @Override
  public String name() {
    return "value-order";
  }

  @Override
  public String rule() {
    return "A key's values reach the reducer in no fixed order, so such a result can change from run to run.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    boolean isExplained =
        trial.breaks(ReusedObjectsLaw.class) || trial.breaks(CombinerResultLaw.class);
    if (!trial.hasCustom(Role.REDUCER) || isExplained || !hasChoice(trial.sample().mapped())) {
      return Optional.empty();
    }
    Tasks tasks = trial.tasks();
    return Experiment.against(trial, records -> tasks.reduce(reversed(records)))
        .on(trial.sample().sorted(), trial.plainResult())
        .filter(found -> !found.usual().failed() || trial.sample().isWhole())
        .flatMap(
            found ->
                Breach.warning(
                    trial.culprit(Role.REDUCER),
                    "depends on the order of values",
                    found.evidence(Evidence.of(reversed(found.records())) + " give"),
                    "If the order matters, sort the values in the reducer, or put their field in the key and name a 'grouping'."));
  }

  /** The same keys in the same places, each with its values the other way round. */
  static List<SampledRecord> reversed(List<SampledRecord> records) {
    Map<ByteBuffer, Deque<SampledRecord>> waiting = new HashMap<>();
    for (List<SampledRecord> ofKey : SampledRecord.byKey(records)) {
      waiting.put(ofKey.get(0).key().bytes(), new ArrayDeque<>(ofKey));
    }
    List<SampledRecord> reversed = new ArrayList<>();
    for (SampledRecord record : records) {
      reversed.add(requireNonNull(waiting.get(record.key().bytes())).removeLast());
    }
    return reversed;
  }

  private static boolean hasChoice(List<SampledRecord> records) {
    Map<ByteBuffer, Item> firstValues = new HashMap<>();
    for (SampledRecord record : records) {
      Item first = firstValues.putIfAbsent(record.key().bytes(), record.value());
      if (first != null && !first.hasBytesOf(record.value())) {
        return true;
      }
    }
    return false;
  }
}
