package io.mrspec.launcher.trial.sample;

import java.util.ArrayList;
import java.util.List;

/** Picks a few items that stand for a whole list. */
public final class Spread {
  private Spread() {}

  /** At most so many items, at even steps from the first to the last. */
  public static <T> List<T> evenly(List<T> items, int most) {
    if (items.size() <= most) {
      return items;
    }
    List<T> chosen = new ArrayList<>();
    for (long index = 0; index < most; index++) {
      chosen.add(items.get((int) (index * (items.size() - 1) / Math.max(1, most - 1))));
    }
    return chosen;
  }
}
