package io.mrspec.core.format;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds a header with the wanted names under lines that are too many for a title, or hold numbers:
 * a station's place and height, say.
 */
final class Preamble {
  private static final int MOST_TRIED = 4;
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private Preamble() {}

  private record Candidate(HeadRow row, int matches) {}

  /**
   * The layout that starts at such a header, unless records stand above it.
   *
   * @param fromTop the best layout with no preamble
   */
  static Optional<Layout> layoutBelow(Sample sample, Wanted wanted, Optional<Layout> fromTop) {
    boolean topReads = fromTop.isPresent() && fromTop.get().readsAnyRow();
    for (HeadRow header : headersIn(sample, wanted.headerNames())) {
      Sample rest = sample.from(header);
      Layout layout = rest.bestLayout(wanted).orElse(null);
      if (layout != null
          && layout.columns().hasNamedHeader()
          && (layout.readsAnyRow() || !topReads)
          && !holdsRecords(rest.preamble(), layout)
          && !(topReads && isTable(rest.preamble(), fromTop.get()))) {
        return Optional.of(layout);
      }
    }
    return Optional.empty();
  }

  /** The head's rows that hold wanted names, each text once, and those with most names first. */
  static List<HeadRow> headersIn(Sample sample, List<String> wanted) {
    List<Candidate> candidates = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (HeadRow row : wanted.isEmpty() ? List.<HeadRow>of() : sample.allRows()) {
      int matches = Header.of(row, Header.Kind.NAMED).matches(wanted);
      if ((matches > 1 || (matches == 1 && !row.hasNumber())) && seen.add(row.text())) {
        candidates.add(new Candidate(row, matches));
      }
    }
    candidates.sort(Comparator.comparingInt(Candidate::matches).reversed());
    return candidates.stream().limit(MOST_TRIED).map(Candidate::row).toList();
  }

  /**
   * A label with its value may read too, but its key is unlike those of the records. Records lie
   * above the header where a file was sorted, or joined to one without a header.
   */
  private static boolean holdsRecords(List<HeadRow> lines, Layout layout) {
    Set<String> forms = new HashSet<>();
    for (HeadRow record : layout.records()) {
      forms.add(formOf(record, layout));
    }
    for (HeadRow line : lines) {
      if (layout.reads(line) && forms.contains(formOf(line, layout))) {
        return true;
      }
    }
    return isTable(lines, layout);
  }

  private static boolean isTable(List<HeadRow> lines, Layout layout) {
    return lines.stream().filter(layout::reads).count() > Head.TITLE_LINES;
  }

  /** The row's size and its key, with all numbers made alike. */
  private static String formOf(HeadRow row, Layout layout) {
    String key = String.join("\t", Place.keyOf(row.cells(), layout.columns().picked()));
    return row.cells().size() + "\t" + DIGITS.matcher(key).replaceAll("0");
  }
}
