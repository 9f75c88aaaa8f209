package io.mrspec.launcher.trial.check;

import io.mrspec.core.record.OrderedKey;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.trial.sample.Contents;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import io.mrspec.launcher.trial.sample.Spread;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.io.Writable;

/** Walks the keys and values of the user's own classes that a run would serialize. */
final class CustomItems {
  /** Judges one item, given the different one of its class that came before it. */
  interface Judge {
    Optional<Breach> judge(Item item, Item before, Culprit culprit, Sandbox sandbox)
        throws IOException;
  }

  private static final int MAX_ITEMS = 4096;

  private CustomItems() {}

  static Optional<Breach> firstBreach(Trial trial, Judge judge)
      throws IOException, InterruptedException {
    PlannedJob job = trial.job();
    Optional<Breach> breach = Optional.empty();
    if (!job.isMapOnly() && job.mapOutput().classes().anyMatch(CustomItems::isCustom)) {
      breach = firstBreach(trial, trial.sample().mappedWithEveryKey(), false, judge);
    }
    if (breach.isEmpty()
        && job.output().classes().anyMatch(CustomItems::isCustom)
        && trial.sample().serializesOutput()) {
      breach = firstBreach(trial, trial.sample().output().records(), true, judge);
    }
    return breach;
  }

  private static Optional<Breach> firstBreach(
      Trial trial, List<SampledRecord> records, boolean isResult, Judge judge)
      throws IOException, InterruptedException {
    Map<String, Item> last = new HashMap<>();
    try (Sandbox sandbox = trial.tasks().open()) {
      for (SampledRecord record : Spread.evenly(records, MAX_ITEMS)) {
        Culprit writer =
            isResult
                ? Culprit.writer(trial.job(), record.source())
                : Culprit.mapper(trial.job(), record.source());
        for (Item item : List.of(record.key(), record.value())) {
          Item before = last.put(item.type(), item);
          Class<?> type = sandbox.conf().getClassByNameOrNull(item.type());
          if (type != null
              && isCustom(type)
              && (before == null
                  || !item.hasBytesOf(before)
                  || !item.text().equals(before.text()))) {
            Optional<Breach> breach =
                judge.judge(item, before == null ? item : before, writer.writing(item), sandbox);
            if (breach.isPresent()) {
              return breach;
            }
          }
        }
      }
    }
    return Optional.empty();
  }

  /** An {@code OrderedKey} has no say in how it is serialized. */
  private static boolean isCustom(Class<?> type) {
    return Contents.isCustom(type)
        && Writable.class.isAssignableFrom(type)
        && !OrderedKey.class.isAssignableFrom(type);
  }
}
