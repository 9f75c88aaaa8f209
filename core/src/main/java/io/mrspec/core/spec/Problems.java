package io.mrspec.core.spec;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers mistakes, so that the user hears of all of them at once. */
public final class Problems {
  private static final int MOST_SHOWN = 200;

  private final Set<Problem> found = new LinkedHashSet<>();

  public void add(Location at, String message) {
    if (!at.equals(Location.NOWHERE)) {
      found.add(new Problem(at, message));
    }
  }

  public boolean isEmpty() {
    return found.isEmpty();
  }

  /** Throws them in the order of their lines, if there are any. */
  public void throwIfAny() {
    List<Problem> shown = new ArrayList<>(found);
    shown.sort(Comparator.comparingInt(problem -> problem.at().line()));
    if (shown.size() > MOST_SHOWN) {
      Location next = shown.get(MOST_SHOWN).at();
      shown.subList(MOST_SHOWN, shown.size()).clear();
      shown.add(new Problem(next, "there are more mistakes from here on"));
    }
    if (!shown.isEmpty()) {
      throw new SpecException(shown);
    }
  }
}
