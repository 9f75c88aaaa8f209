package io.mrspec.launcher.spectest;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.spec.Location;
import java.util.Optional;

/**
 * How one of a spec's tests went.
 *
 * @param failure a diff of its output, or why its run failed; empty if it passed
 */
public record TestResult(String name, Location at, Optional<String> failure) {
  public boolean passed() {
    return failure.isEmpty();
  }

  @Override
  public String toString() {
    String shown = BadRecord.excerpt(name);
    return failure
        .map(why -> "FAILED  " + shown + " (" + at + ")\n" + why.indent(8).stripTrailing())
        .orElse("passed  " + shown);
  }
}
