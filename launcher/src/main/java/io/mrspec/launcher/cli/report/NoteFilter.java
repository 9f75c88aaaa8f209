package io.mrspec.launcher.cli.report;

import io.mrspec.core.text.Counts;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Picks the notes to show, so that thousands of files with a header each take a few lines. */
final class NoteFilter {
  private static final int ALWAYS_SHOWN = 10;
  private static final int MAX_SHOWN = 40;

  private final Set<String> shownTexts = new HashSet<>();
  private int shown;
  private long repeats;
  private long others;

  /** After the first few notes, only those that say something new are shown. */
  boolean admits(String note) {
    // A note starts with its file and line, which differ where the rest is the same.
    String text = note.substring(note.indexOf(": ") + 1);
    if (shown >= ALWAYS_SHOWN && shownTexts.contains(text)) {
      repeats++;
      return false;
    }
    if (shown == MAX_SHOWN) {
      others++;
      return false;
    }
    shownTexts.add(text);
    shown++;
    return true;
  }

  /** A last note that counts those left out, if any were. */
  Optional<String> remainder() {
    if (repeats + others == 0) {
      return Optional.empty();
    }
    String kind = others == 0 ? " like these" : ", " + Counts.of(others) + " with a different text";
    return Optional.of(Counts.of(repeats + others, "more note") + kind + "; --verbose prints all");
  }
}
