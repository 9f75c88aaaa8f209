package io.mrspec.launcher.trial.check;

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
    KindReduce kind = new KindReduce(KindReduce.Favour.SECOND_PASS);
    return kind.difference(trial)
        .map(
            found ->
                new Breach(
                    // One that goes on where a loop left off may mean its second loop to find none.
                    !kind.hasResumed(),
                    trial.culprit(Role.REDUCER),
                    "walks its values twice",
                    found.evidence("if the second loop had values, they would give"),
                    "Do both in one loop, or keep copies of the values in a list."));
  }
}
