package io.mrspec.core.spec;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What one pass over a spec, and over all that it uses, has in common. */
final class Reading {
  /** Each costs a search of all the parameters for the nearest. */
  private static final int MOST_MISSPELT = 100;

  final Library library;
  final Problems problems;

  /** For each job that brings several, the one that has its result. */
  final Map<String, String> results;

  /** The specs that are being read, each used by the one before. */
  final List<SpecReader> open = new ArrayList<>();

  final List<Argument> arguments = new ArrayList<>();

  /** The spec that the command names. */
  final String root;

  private long expanded;
  private int misspelt;
  private boolean isBroken;

  Reading(String root, Library library, Map<String, String> results, Problems problems) {
    this.root = root;
    this.library = library;
    this.results = results;
    this.problems = problems;
  }

  void count(int characters, Location at) {
    expanded += characters;
    Node.checkCharacters(expanded, at);
  }

  void refuseParameter(String name, Collection<String> declared, Location at) {
    String cure = Spelling.suggest(name, declared);
    boolean areMany = cure.isEmpty() && !declared.isEmpty();
    problems.add(
        at,
        "no parameter '"
            + name
            + "' is declared"
            + (areMany ? "; 'mrspec list PIPELINE' shows those that are" : cure));
    if (++misspelt == MOST_MISSPELT) {
      problems.throwIfAny();
    }
  }

  /** Notes a mistake after which planning would only find mistakes that follow from it. */
  void giveUp(Location at, String message) {
    problems.add(at, message);
    isBroken = true;
  }

  boolean isBroken() {
    return isBroken;
  }
}
