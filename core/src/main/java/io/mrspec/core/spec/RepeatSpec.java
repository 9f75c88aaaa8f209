package io.mrspec.core.spec;

import java.util.Optional;

/** Runs a job in rounds, each reading the one before. */
public record RepeatSpec(int max, Optional<Until> until, Location at) {
  /** Stops after the first round in which the counter is below a number. */
  public record Until(CounterName counter, long below, Location at) {}
}
