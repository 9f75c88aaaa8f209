package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.trial.sample.Routing;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import io.mrspec.launcher.trial.sample.Spread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * Asks the partitioner about copies of one record: in one task, and in tasks that load their
 * classes anew, where the hash of an enum or a class changes as it does between JVMs.
 */
final class PartitionStableLaw implements Law {
  private static final int RECORDS = 48;
  private static final int COPIES = 96;

  /** With this many partitions, two hashes that differ all but never agree by chance. */
  private static final int MANY = 1_000_003;

  private static final int MAX_TASKS = 24;

  /** The partitions of some records' copies, among the job's reducers and among {@link #MANY}. */
  private record Answers(List<Integer> real, List<Integer> fine) {}

  @Override
  public String name() {
    return "partition-stable";
  }

  @Override
  public String rule() {
    return "Two copies of one record go to the same reducer, from whichever task they come.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    boolean isHadoops = !trial.has(Role.PARTITIONER) && !trial.hasCustomKey();
    if (trial.sample().routing().reducers() < 2
        || trial.job().usesRanges()
        || isHadoops
        || trial.sample().mapped().isEmpty()
        || trial.sample().routing().stray().isPresent()) {
      return Optional.empty();
    }
    List<SampledRecord> chosen = Spread.evenly(Keys.firstOfEach(trial.sample().mapped()), RECORDS);
    List<SampledRecord> copies = new ArrayList<>();
    while (copies.size() < COPIES) {
      for (SampledRecord record : chosen) {
        Collections.addAll(copies, record, record);
      }
    }
    Answers first = ask(trial, copies);
    for (int index = 0; index < copies.size(); index++) {
      int ofFirstCopy = first.real().get(index % (2 * chosen.size()) / 2 * 2);
      // Another partitioner may rightly count on what the mapper has left in its task.
      int expected =
          trial.has(Role.PARTITIONER) || first.real().get(index) != ofFirstCopy
              ? ofFirstCopy
              : copies.get(index).partition();
      if (first.real().get(index) != expected) {
        return breach(trial, copies.get(index), expected, first.real().get(index), "a copy of it");
      }
    }
    return acrossTasks(trial, copies, first);
  }

  private static Optional<Breach> acrossTasks(
      Trial trial, List<SampledRecord> copies, Answers first)
      throws IOException, InterruptedException {
    // No two tasks meet the keys in the same order.
    List<SampledRecord> backwards = new ArrayList<>(copies);
    Collections.reverse(backwards);
    for (int task = 1; task < MAX_TASKS; task++) {
      Answers next = ask(trial, backwards);
      Collections.reverse(next.real());
      Collections.reverse(next.fine());
      for (int index = 0; index < copies.size(); index++) {
        if (!first.real().get(index).equals(next.real().get(index))) {
          return breach(
              trial,
              copies.get(index),
              first.real().get(index),
              next.real().get(index),
              "in another task it");
        }
      }
      if (first.fine().equals(next.fine())) {
        break;
      }
    }
    return Optional.empty();
  }

  private static Answers ask(Trial trial, List<SampledRecord> records)
      throws IOException, InterruptedException {
    Answers answers = new Answers(new ArrayList<>(), new ArrayList<>());
    try (Sandbox sandbox = trial.tasks().open()) {
      Partitioner<Object, Object> partitioner = Routing.partitioner(sandbox);
      for (SampledRecord record : records) {
        answers
            .real()
            .add(
                partitioner.getPartition(
                    record.key().copy(sandbox),
                    record.value().copy(sandbox),
                    trial.sample().routing().reducers()));
      }
      try {
        for (SampledRecord record : records) {
          answers
              .fine()
              .add(
                  partitioner.getPartition(
                      record.key().copy(sandbox), record.value().copy(sandbox), MANY));
        }
      } catch (RuntimeException ignored) {
        // A partitioner need not take a number of reducers that its job does not have.
      }
    }
    return answers;
  }

  private static Optional<Breach> breach(
      Trial trial, SampledRecord record, int one, int other, String copy) {
    return Breach.error(
        trial.culprit(Role.PARTITIONER),
        "sends equal records to different reducers",
        List.of(
            Evidence.of(record)
                + " goes to reducer "
                + one
                + ", and "
                + copy
                + " goes to reducer "
                + other),
        "Work out the partition from the key's written fields alone, and keep no state. The hashCode of an Object, an array or an enum is an address: override it, and hash an enum's name().");
  }
}
