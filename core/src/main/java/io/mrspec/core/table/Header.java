package io.mrspec.core.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The line that names a table's columns. */
record Header(List<String> names, Kind kind) {
  /** A title may hold a comma or two, or be a label and its value. */
  private static final int MOST_TITLE_CELLS = 3;

  /** How sure it is that the line is a header, and that its cells stand over the records' cells. */
  enum Kind {
    /** It holds names that were looked for. */
    NAMED,
    /** It is as wide as the records. */
    ALIGNED,
    /** It is wider, as a title or names of several words are; or narrower, over ragged rows. */
    UNALIGNED
  }

  /** The lines above a first record, and what is known of the records. */
  record Search(List<String> wanted, int recordSize, int width, boolean spaced) {
    /**
     * The line with most of the wanted names, else the first that spans the records. Lines that the
     * user skipped count only by their names.
     */
    Optional<Header> among(List<HeadRow> skipped, List<HeadRow> above) {
      List<HeadRow> all = new ArrayList<>(skipped);
      all.addAll(above);
      Header best = null;
      int bestMatches = 1;
      for (HeadRow row : all) {
        Header header = of(row, Kind.NAMED);
        int matches = header.matches(wanted);
        boolean fits = spans(row) && (!spaced || row.cells().size() == recordSize);
        if (matches >= bestMatches && (matches > 1 || fits)) {
          best = header;
          bestMatches = matches;
        }
      }
      return best == null ? unnamed(above) : Optional.of(best);
    }

    private Optional<Header> unnamed(List<HeadRow> above) {
      Header unaligned = null;
      for (HeadRow row : above) {
        if (spans(row) && row.cells().filledSize() <= recordSize) {
          return Optional.of(of(row, Kind.ALIGNED));
        }
        boolean hasManyCells = !spaced && row.cells().filledSize() > MOST_TITLE_CELLS;
        unaligned = spans(row) || hasManyCells ? of(row, Kind.UNALIGNED) : unaligned;
      }
      return Optional.ofNullable(unaligned);
    }

    /** A title that a spreadsheet padded with separators does not span the table. */
    private boolean spans(HeadRow row) {
      int filled = row.cells().filledSize();
      return row.cells().size() >= width && (filled >= width || (filled > 2 && 2 * filled > width));
    }
  }

  /** The indexes of the cells with this name, in any letter case. */
  List<Integer> indexesOf(String name) {
    List<Integer> indexes = new ArrayList<>();
    String wanted = fold(name);
    for (int index = 0; index < names.size(); index++) {
      if (fold(names.get(index)).equals(wanted)) {
        indexes.add(index);
      }
    }
    return indexes;
  }

  /** The number of cells up to the last that has a name. */
  int filledSize() {
    int size = names.size();
    while (size > 0 && names.get(size - 1).isEmpty()) {
      size--;
    }
    return size;
  }

  private static Header of(HeadRow row, Kind kind) {
    List<String> names = new ArrayList<>();
    for (int index = 0; index < row.cells().size(); index++) {
      names.add(row.cells().text(index));
    }
    return new Header(names, kind);
  }

  private int matches(List<String> wanted) {
    int count = 0;
    for (String name : wanted) {
      count += indexesOf(name).isEmpty() ? 0 : 1;
    }
    return count;
  }

  /** Also makes one name of composed and decomposed accents, and of a wrapped and a plain cell. */
  private static String fold(String name) {
    boolean isAscii = name.getBytes(UTF_8).length == name.length();
    String composed = isAscii ? name : Normalizer.normalize(name, Normalizer.Form.NFKC);
    return composed.strip().replace('\n', ' ').toLowerCase(Locale.ROOT);
  }
}
