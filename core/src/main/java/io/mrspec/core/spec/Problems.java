package io.mrspec.core.spec;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;

/** Gathers mistakes, so that the user hears of all of them at once. */
public final class Problems {
  private final Set<Problem> found = new LinkedHashSet<>();

  public void add(Location at, String message) {
    found.add(new Problem(at, message));
  }

  public boolean isEmpty() {
    return found.isEmpty();
  }

  /** Throws them all, in the order of their lines, if there are any. */
  public void throwIfAny() {
    if (!found.isEmpty()) {
      throw new SpecException(
          found.stream().sorted(Comparator.comparingInt(problem -> problem.at().line())).toList());
    }
  }
}
