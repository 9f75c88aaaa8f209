package io.mrspec.launcher.trial.check;

import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.trial.sample.RecordOrder;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import io.mrspec.launcher.trial.sample.Tasks;
import io.mrspec.launcher.trial.sample.Written;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * One way in which Hadoop may combine before it reduces. Each keeps a key's values in their order,
 * so that a reducer which takes the first or joins them finds no difference.
 */
enum Spilling {
  ONCE("combined once"),
  FIRST_APART("combined in two spills, with each key's first value apart"),
  TWICE("combined in two spills, and again in their merge"),
  LAST_APART("combined in two spills, with each key's last value apart");

  private final String description;

  Spilling(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }

  /** What reaches the reducer. Sources are never combined with each other. */
  Written combine(List<SampledRecord> sorted, Tasks tasks, boolean forEvidence)
      throws IOException, InterruptedException {
    List<Written> outputs = new ArrayList<>();
    for (List<SampledRecord> source :
        SampledRecord.divide(sorted, SampledRecord::source).values()) {
      List<Written> passes = new ArrayList<>();
      for (List<SampledRecord> spill : spills(source, tasks)) {
        passes.add(tasks.combine(spill, forEvidence));
      }
      Written merged = Written.by(passes);
      outputs.add(
          this == TWICE && !merged.failed()
              ? tasks.combine(merged.records(), forEvidence)
              : merged);
    }
    return Written.by(outputs);
  }

  private List<List<SampledRecord>> spills(List<SampledRecord> sorted, Tasks tasks)
      throws IOException, InterruptedException {
    if (this == ONCE) {
      return List.of(sorted);
    }
    List<SampledRecord> early = new ArrayList<>();
    List<SampledRecord> late = new ArrayList<>();
    try (Sandbox sandbox = tasks.open()) {
      for (List<SampledRecord> run :
          RecordOrder.runs(sorted, KeyOrder.combinerGroupingOf(sandbox.conf()))) {
        int cut = this == LAST_APART ? run.size() - 1 : 1;
        early.addAll(run.subList(0, cut));
        late.addAll(run.subList(cut, run.size()));
      }
    }
    return List.of(early, late);
  }
}
