package io.mrspec.launcher.trial.check;

import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.Mapping;
import io.mrspec.launcher.trial.sample.Selection;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Runs one of the user's mappers on its first task again, with the records served another way. */
final class MapperRuns {
  private static final int RECORDS_FOR_A_FIRST_LOOK = 512;

  private final Trial trial;
  private final int source;
  private final Mapping mapping;
  private final Selection task;
  private @Nullable Long plainDigest;
  private boolean noticesAny;

  private MapperRuns(Trial trial, int source, Selection task) {
    this.trial = trial;
    this.source = source;
    this.task = task;
    mapping = trial.sample().mapping();
  }

  /** For each source whose mapper is the user's, takes single records, and had some. */
  static List<MapperRuns> of(Trial trial) {
    List<MapperRuns> all = new ArrayList<>();
    for (int source = 0; source < trial.job().sources().size(); source++) {
      PlannedSource planned = trial.job().sources().get(source);
      Optional<Selection> task = trial.sample().mapping().firstTask(source);
      if (task.isPresent()
          && !planned.readsBlocks()
          && planned.mapper().filter(Trial::runsCustomCode).isPresent()) {
        all.add(new MapperRuns(trial, source, task.get()));
      }
    }
    return all;
  }

  Culprit culprit() {
    return Culprit.mapper(trial.job(), source);
  }

  boolean hasInputFormat() {
    return trial.job().sources().get(source).inputFormat().isPresent();
  }

  /**
   * A cheap first look: whether a few records give other bytes so than with {@link Tail#NONE}. One
   * run with fresh objects and tails at once spares a sound mapper a run for each.
   */
  boolean notices(Selection.Filter way) throws IOException, InterruptedException {
    if (plainDigest == null) {
      plainDigest = digest(Tail.NONE);
      noticesAny = plainDigest != digest(Copies.FRESH_WITH_TAILS);
    }
    return noticesAny && plainDigest != digest(way);
  }

  Optional<Experiment.Difference> difference(Selection.Filter usual, Selection.Filter other)
      throws IOException, InterruptedException {
    return new Experiment(
            trial,
            none -> mapping.mapAgain(task.filteredBy(usual)),
            none -> mapping.mapAgain(task.filteredBy(other)))
        .on(List.of());
  }

  /** What the mapper writes; then, after a phrase that names the other way, what it would. */
  static List<String> evidence(Experiment.Difference found, String otherWay) {
    return List.of(
        "it writes " + Evidence.of(found.usual(), found.other()),
        otherWay + " it would write " + Evidence.of(found.other(), found.usual()));
  }

  private long digest(Selection.Filter way) throws IOException, InterruptedException {
    CRC32 sum = new CRC32();
    DataOutputStream out =
        new DataOutputStream(new CheckedOutputStream(OutputStream.nullOutputStream(), sum));
    Optional<TaskFailure> failure =
        mapping.mapAgain(
            task.limitedTo(RECORDS_FOR_A_FIRST_LOOK).filteredBy(way),
            (key, value) -> {
              for (Object item : new Object[] {key, value}) {
                if (item instanceof Writable writable) {
                  writable.write(out);
                } else {
                  out.writeChars(Item.textOf(item));
                }
              }
            });
    out.writeBoolean(failure.isPresent());
    return sum.getValue();
  }
}
