package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import java.io.IOException;
import java.util.Optional;

/** Reduces the sample again with a new object for every value, and compares the results. */
final class ReusedObjectsLaw implements Law {
  @Override
  public String name() {
    return "reused-objects";
  }

  @Override
  public String rule() {
    return "A reducer gets one key object and one value object, which Hadoop refills for every record.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    return new KindReduce(KindReduce.Favour.FRESH_OBJECTS)
        .difference(trial)
        .flatMap(
            found ->
                Breach.error(
                    trial.culprit(Role.REDUCER),
                    "keeps an object that Hadoop then overwrites",
                    found.evidence("with an object for each record, they would give"),
                    "Copy what you keep: new Text(value), value.get() or WritableUtils.clone(value, conf)."));
  }
}
