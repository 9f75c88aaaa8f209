package io.mrspec.launcher.check;

import io.mrspec.core.spec.Problem;

/**
 * A law that a job breaks.
 *
 * @param isError a run refuses the job; otherwise it only warns
 * @param problem the spec's line, the rule, the records that break it and the usual cure
 */
public record Finding(String law, String job, boolean isError, Problem problem) {
  /** The place, the class and the law. Unlike the lines after it, it quotes no record. */
  public String headline() {
    return toString().lines().findFirst().orElseThrow();
  }

  @Override
  public String toString() {
    return problem.toString();
  }
}
