package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Maps and reduces the sample again with new objects for each record, and compares the results. */
final class ReusedObjectsLaw implements Law {
  private static final String IF_FRESH = "with an object for each record,";

  @Override
  public String name() {
    return "reused-objects";
  }

  @Override
  public String rule() {
    return "A mapper or a reducer gets one key object and one value object, which Hadoop refills for every record.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    for (MapperRuns mapper : trial.mappers()) {
      Optional<Experiment.Difference> found =
          mapper.notices(Copies.FRESH)
              ? mapper.difference(Copies.REFILLED, Copies.FRESH)
              : Optional.empty();
      if (found.isPresent() && !found.get().other().failed()) {
        return breach(mapper.culprit(), MapperRuns.evidence(found.get(), IF_FRESH));
      }
    }
    return new KindReduce(KindReduce.Favour.FRESH_OBJECTS)
        .difference(trial)
        .flatMap(
            found ->
                breach(trial.culprit(Role.REDUCER), found.evidence(IF_FRESH + " they would give")));
  }

  private static Optional<Breach> breach(Culprit culprit, List<String> evidence) {
    return Breach.error(
        culprit,
        "keeps an object that Hadoop then overwrites",
        evidence,
        "Copy what you keep: new Text(value), value.get() or WritableUtils.clone(value, conf).");
  }
}
