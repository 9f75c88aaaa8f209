package io.mrspec.launcher.trial.check;

import java.io.IOException;
import java.util.Optional;

/** A rule that Hadoop relies on and does not enforce. */
interface Law {
  /** What findings show, and {@code checks: {skip: [...]}} takes. */
  String name();

  /** The rule, in one sentence. */
  String rule();

  /**
   * Looks for records that break the rule. It may count on the laws before it in {@link Laws}. If
   * it throws, the law is reported as not tried.
   */
  Optional<Breach> judge(Trial trial) throws IOException, InterruptedException;
}
