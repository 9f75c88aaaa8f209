package io.mrspec.core.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Tells the header from the other lines above a first record.
 *
 * @param width the record's size, less the cells at its end that are empty in every row
 */
record HeaderSearch(List<String> wanted, HeadRow record, int width, boolean spaced) {
  /** A title may hold a comma or two, or be a label and its value. */
  private static final int MOST_TITLE_CELLS = 3;

  /**
   * The line with most of the wanted names, else the first that spans the records and is no title.
   * Lines that the user skipped count only by their names.
   */
  Optional<Header> among(List<HeadRow> skipped, List<HeadRow> above) {
    List<HeadRow> all = new ArrayList<>(skipped);
    all.addAll(above);
    Header best = null;
    int bestMatches = 1;
    for (HeadRow row : all) {
      Header header = Header.of(row, Header.Kind.NAMED);
      header = spaced ? header.over(record.cells().size()) : header;
      int matches = header.matches(wanted);
      if (matches >= bestMatches && (matches > 1 || fits(row, header.names().size()))) {
        best = header;
        bestMatches = matches;
      }
    }
    return best == null ? unnamed(above) : Optional.of(best);
  }

  private boolean fits(HeadRow row, int size) {
    Line cells = record.cells();
    return spaced ? size == cells.size() || RowShape.hasRemark(cells, size) : spans(row);
  }

  private Optional<Header> unnamed(List<HeadRow> above) {
    Header unaligned = null;
    for (int index = 0; index < above.size(); index++) {
      HeadRow row = above.get(index);
      if (isAligned(row) && !isTitle(row, above.subList(index + 1, above.size()))) {
        return Optional.of(Header.of(row, Header.Kind.ALIGNED));
      }
      boolean hasManyCells = !spaced && row.cells().filledSize() > MOST_TITLE_CELLS;
      unaligned = spans(row) || hasManyCells ? Header.of(row, Header.Kind.UNALIGNED) : unaligned;
    }
    return Optional.ofNullable(unaligned);
  }

  /**
   * Whether a line as wide as the table is plainly a title over a later header. In doubt it is the
   * header, so that the later line is refused as a record and not lost.
   */
  private boolean isTitle(HeadRow row, List<HeadRow> below) {
    for (int index = 0; index < below.size(); index++) {
      HeadRow later = below.get(index);
      if (isAligned(later)) {
        HeadRow next = index + 1 < below.size() ? below.get(index + 1) : record;
        HeadRow before = index > 0 ? below.get(index - 1) : row;
        boolean standsApart = before.linesUntil(later) > later.linesUntil(next);
        return !later.hasNumber()
            && (standsApart || namedCount(row) < namedCount(later) || isProse(row, later));
      }
    }
    return false;
  }

  /** A sentence, a comment, or a label with its value. */
  private boolean isProse(HeadRow row, HeadRow later) {
    return (row.text().contains(", ") && !later.text().contains(", "))
        || row.text().startsWith("# ")
        || row.cells().text(0).endsWith(":")
        || (spaced && row.hasNumber());
  }

  /** The first cell always counts, since pandas gives its index no name. */
  private static int namedCount(HeadRow row) {
    int count = 1;
    for (int index = 1; index < row.cells().size(); index++) {
      count += row.cells().isEmpty(index) ? 0 : 1;
    }
    return count;
  }

  private boolean isAligned(HeadRow row) {
    return spans(row) && row.cells().filledSize() <= record.cells().size();
  }

  /** A title that a spreadsheet padded with separators does not span the table. */
  private boolean spans(HeadRow row) {
    int filled = row.cells().filledSize();
    return row.cells().size() >= width && (filled >= width || (filled > 2 && 2 * filled > width));
  }
}
