package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.runtime.task.ReduceRun;
import io.mrspec.launcher.trial.sample.RecordOrder;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import io.mrspec.launcher.trial.sample.Written;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparator;

/** Reduces keys that the sort ties, once merged as Hadoop would, and once kept apart. */
final class SortTiesLaw implements Law {
  @Override
  public String name() {
    return "sort-ties";
  }

  @Override
  public String rule() {
    return "With no grouping, keys that the sort finds equal are reduced as one key.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    boolean mayTie = trial.has(Role.SORT) || trial.hasCustomKey();
    if (!mayTie
        || trial.has(Role.GROUPING)
        || !(trial.has(Role.REDUCER) || trial.has(Role.COMBINER))) {
      return Optional.empty();
    }
    List<SampledRecord> tied = tiedRecords(trial);
    if (tied.isEmpty()) {
      return Optional.empty();
    }
    Experiment experiment =
        new Experiment(trial, records -> reduceApart(trial, records), trial.tasks()::reduce);
    Optional<Experiment.Difference> found = experiment.on(tied);
    if (found.isEmpty() || !isPartedOnPurpose(trial, found.get().records())) {
      return found.flatMap(difference -> breach(trial, difference));
    }
    for (List<SampledRecord> share :
        SampledRecord.divide(tied, SampledRecord::partition).values()) {
      Optional<Experiment.Difference> within = experiment.on(share);
      if (within.isPresent()) {
        return breach(trial, within.get());
      }
    }
    return breach(trial, found.get()).map(Breach::asWarning);
  }

  /** The records whose keys tie with a different key, with those of each key together. */
  private static List<SampledRecord> tiedRecords(Trial trial)
      throws IOException, InterruptedException {
    List<SampledRecord> sorted = trial.sample().sortedWithEveryKey();
    List<SampledRecord> tied = new ArrayList<>();
    try (Sandbox sandbox = trial.tasks().open()) {
      for (List<SampledRecord> run : RecordOrder.runs(sorted, KeyOrder.sortOf(sandbox.conf()))) {
        if (run.size() > 1 && differ(Keys.firstOfEach(run))) {
          SampledRecord.byKey(run).forEach(tied::addAll);
        }
      }
    }
    return tied;
  }

  /** Keys that hold the same are one key, even if a set in them was written in another order. */
  private static boolean differ(List<SampledRecord> keys) {
    String contents = keys.get(0).key().contents();
    return keys.size() > 1
        && (contents.isEmpty()
            || keys.stream().anyMatch(record -> !record.key().contents().equals(contents)));
  }

  /** Reduces with a group for each key's bytes, whatever the job's comparators say. */
  static Written reduceApart(Trial trial, List<SampledRecord> records)
      throws IOException, InterruptedException {
    return trial
        .tasks()
        .reduce(
            records,
            (task, sorted, out) -> {
              task.getConfiguration()
                  .setClass(PartKeys.current(Role.GROUPING), ByBytes.class, RawComparator.class);
              ReduceRun.reduce(task, sorted, out);
            });
  }

  /** A hash parts keys by luck, but the user's partitioner may be why they never meet. */
  private static boolean isPartedOnPurpose(Trial trial, List<SampledRecord> records) {
    return trial.has(Role.PARTITIONER)
        && trial.job().reducers().isPresent()
        && SampledRecord.divide(records, SampledRecord::partition).size() > 1;
  }

  private static Optional<Breach> breach(Trial trial, Experiment.Difference difference) {
    if (difference.usual().failed()) {
      return Optional.empty();
    }
    return Breach.error(
        trial.culprit(Role.SORT),
        "ties keys that differ, so the reducer would merge them",
        List.of(
            "the mapper writes " + Evidence.of(difference.records()),
            "kept apart, they give " + Evidence.of(difference.usual(), difference.other()),
            "merged, they give     " + Evidence.of(difference.other(), difference.usual())),
        "Break the tie by comparing the rest of the key; or, if they are meant to be one, name a 'grouping'.");
  }

  /** Finds two keys equal only if they are the same bytes. */
  static final class ByBytes extends WritableComparator {
    @Override
    public int compare(byte[] a, int aFrom, int aLength, byte[] b, int bFrom, int bLength) {
      return compareBytes(a, aFrom, aLength, b, bFrom, bLength);
    }
  }
}
