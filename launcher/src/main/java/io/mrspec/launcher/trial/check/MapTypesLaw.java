package io.mrspec.launcher.trial.check;

import io.mrspec.launcher.plan.RecordTypes;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.SampledRecord;
import java.util.List;
import java.util.Optional;

/** What a mapper really writes, which raw types, subclasses and null can hide from the plan. */
final class MapTypesLaw implements Law {
  @Override
  public String name() {
    return "map-types";
  }

  @Override
  public String rule() {
    return "A mapper writes exactly the job's map output classes: no subclass, and no null.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) {
    SampledRecord misfit = trial.sample().routing().misfit().orElse(null);
    if (misfit == null) {
      return Optional.empty();
    }
    boolean hasNull =
        misfit.key().type().equals(Item.NULL) || misfit.value().type().equals(Item.NULL);
    if (hasNull && !trial.sample().hasWholeInput()) {
      // It may have looked for something that only the sample lacks.
      return trial.job().waitsFor().isEmpty()
          ? breach(trial, misfit, true).map(Breach::asWarning)
          : Optional.empty();
    }
    return breach(trial, misfit, hasNull);
  }

  /** A record's classes, beside those that the shuffle carries. */
  static String describe(SampledRecord record, RecordTypes wanted) {
    return Evidence.of(record)
        + " is ("
        + record.key().type()
        + ", "
        + record.value().type()
        + "), but the shuffle carries "
        + wanted;
  }

  private static Optional<Breach> breach(Trial trial, SampledRecord misfit, boolean hasNull) {
    return Breach.error(
        Culprit.mapper(trial.job(), misfit.source()),
        hasNull ? "writes null" : "writes another class than the job expects",
        List.of(describe(misfit, trial.job().mapOutput())),
        hasNull
            ? "For no key or no value, declare NullWritable and write NullWritable.get()."
            : "Write that very class, or name the one you write under the job's 'types'.");
  }
}
