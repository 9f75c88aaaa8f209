package io.mrspec.launcher.check;

import io.mrspec.core.plugin.Role;
import java.io.IOException;
import java.util.Optional;

/** Reduces the sample again with values that can be walked twice, and compares the results. */
final class SinglePassLaw implements Law {
  @Override
  public String name() {
    return "single-pass";
  }

  @Override
  public String rule() {
    return "A group's values can be walked once: a second loop finds none.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    return KindReduce.difference(trial, KindReduce.Favour.SECOND_PASS)
        .flatMap(
            found ->
                Breach.warning(
                    trial.culprit(Role.REDUCER),
                    "walks its values twice",
                    KindReduce.evidence(found, "if the second loop had values"),
                    "Do both in one loop, or keep copies of the values in a list."));
  }
}
