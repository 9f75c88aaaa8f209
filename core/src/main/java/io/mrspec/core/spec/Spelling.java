package io.mrspec.core.spec;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Offers the nearest right name for a misspelt one. */
public final class Spelling {
  private static final int MOST_LISTED = 12;

  private Spelling() {}

  /** The end of a message: "; did you mean 'x'?", else the names there are, else nothing. */
  public static String suggest(String wrong, Collection<String> names) {
    boolean listable = !names.isEmpty() && names.size() <= MOST_LISTED;
    return didYouMean(wrong, names)
        .orElse(listable ? "; choose from " + String.join(", ", names) : "");
  }

  /** The end of a message, if a name is near enough. */
  public static Optional<String> didYouMean(String wrong, Collection<String> names) {
    return nearest(wrong, names).map(name -> "; did you mean '" + name + "'?");
  }

  public static Optional<String> nearest(String wrong, Collection<String> names) {
    LevenshteinDistance distance = new LevenshteinDistance(Math.min(4, 1 + wrong.length() / 3));
    String typed = wrong.toLowerCase(Locale.ROOT);
    Function<String, Integer> edits = name -> distance.apply(typed, name.toLowerCase(Locale.ROOT));
    return names.stream().filter(name -> edits.apply(name) >= 0).min(Comparator.comparing(edits));
  }
}
