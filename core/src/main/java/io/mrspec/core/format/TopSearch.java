package io.mrspec.core.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Finds the header among rows that one separator has split. In doubt it is the earlier row, so that
 * a later one is refused as a record and not lost.
 *
 * @param isNamed whether the job knows a word as a column's name
 */
record TopSearch(InputOptions options, Predicate<String> isNamed) {
  Top topOf(Sample sample) {
    Body body = new Body(sample.rows());
    if (!options.givenNames().isEmpty()) {
      return headless(sample, body);
    }
    List<HeadRow> rows = sample.rows();
    int header = firstSpanning(rows, body);
    for (int later = header + 1;
        later < rows.size() && !mayBeRecord(rows, later - 1, header, body);
        later++) {
      if (isBetter(sample, later, header, body)) {
        header = later;
      }
    }
    if (matchesIn(rows.get(header)) == 0) {
      for (HeadRow skipped : sample.above(0)) {
        if (!skipped.hasNumber() && body.isSpannedBy(skipped) && matchesIn(skipped) > 0) {
          return top(sample, body, skipped, -1);
        }
      }
    }
    return top(sample, body, rows.get(header), header);
  }

  /** The top under a long preamble, whose header has names that the job knows. */
  Optional<Top> belowPreamble(Sample sample) {
    List<HeadRow> rows = sample.allRows();
    for (int index = 1; index < rows.size(); index++) {
      HeadRow row = rows.get(index);
      if (matchesIn(row) > 0 && !row.hasNumber()) {
        Sample rest = sample.from(row);
        Body body = new Body(rest.rows());
        boolean losesRecords =
            rest.preamble().stream().anyMatch(each -> body.couldHold(each) && !isProse(each, row));
        return losesRecords || !body.isSpannedBy(row)
            ? Optional.empty()
            : Optional.of(top(rest, body, row, 0));
      }
    }
    return Optional.empty();
  }

  /** Only a line of one word or sentence is a title there. */
  private Top headless(Sample sample, Body body) {
    List<HeadRow> rows = sample.rows();
    List<String> names = options.givenNames();
    int first = 0;
    while (first < Math.min(rows.size() - 1, Head.TITLE_LINES)
        && (rows.get(first).text().startsWith("sep=")
            || (names.size() > 1
                && body.size() > 1
                && rows.get(first).cells().size() == 1
                && !rows.get(first).hasNumber()))) {
      first++;
    }
    List<HeadRow> titles = rows.subList(0, first);
    Line line = rows.get(first).cells();
    boolean isHeader =
        names.size() == 1
            && line.size() == 1
            && Names.fold(line.text(0)).equals(Names.fold(names.get(0)));
    return new Top(
        sample, body, titles, Optional.empty(), names, first + (isHeader ? 1 : 0), 0, false);
  }

  private int firstSpanning(List<HeadRow> rows, Body body) {
    int first = 0;
    while (first < rows.size() - 1 && !body.isSpannedBy(rows.get(first))) {
      first++;
    }
    HeadRow row = rows.get(first);
    if (first == 0 || body.isPlainlyNamedBy(row) || matchesIn(row) > 0) {
      return first;
    }
    // Over rows that all have a cell too many, the header is narrower than they are.
    HeadRow above = rows.get(first - 1);
    boolean isNarrowHeader =
        above.cells().filledSize() > 1
            && !above.hasNumber()
            && !isProse(above, row)
            && above.linesUntil(row) == 1;
    return isNarrowHeader ? first - 1 : first > Head.TITLE_LINES ? 0 : first;
  }

  private static boolean mayBeRecord(List<HeadRow> rows, int index, int header, Body body) {
    HeadRow row = rows.get(index);
    HeadRow next = rows.get(index + 1);
    return index > header
        && body.couldHold(row)
        && !(isProse(row, next) && isProse(rows.get(header), next));
  }

  private boolean isBetter(Sample sample, int index, int headerIndex, Body body) {
    List<HeadRow> rows = sample.rows();
    HeadRow row = rows.get(index);
    HeadRow header = rows.get(headerIndex);
    if (row.hasNumber() || !body.isSpannedBy(row)) {
      return false;
    }
    boolean isPlain = body.isPlainlyNamedBy(row);
    boolean isProse =
        isProse(header, row) || (sample.separator().isWhiteSpace() && header.hasNumber());
    boolean isTitle = !body.couldHold(header) || isProse || rows.get(index - 1).linesUntil(row) > 1;
    if (matchesIn(row) != matchesIn(header)) {
      return matchesIn(row) > matchesIn(header) && isTitle && (isPlain || !body.hasNumbers());
    }
    if (!isPlain || matchesIn(header) > 0 || body.hasUnitsIn(row, options.missingMarks())) {
      return false;
    }
    long gapBelow = index + 1 < rows.size() ? row.linesUntil(rows.get(index + 1)) : 1;
    int filled = header.cells().filledSize();
    return rows.get(index - 1).linesUntil(row) > gapBelow
        || isProse
        || filled < row.cells().filledSize()
        || (filled > body.size() && row.cells().filledSize() <= body.size());
  }

  /** A sentence, a comment, or a label with its value. */
  private static boolean isProse(HeadRow row, HeadRow later) {
    return (hasPause(row) && !hasPause(later))
        || (row.text().startsWith("#") && row.cells().size() != later.cells().size())
        || row.text().startsWith("# ")
        || row.text().startsWith("sep=")
        || row.cells().text(0).endsWith(":");
  }

  private static boolean hasPause(HeadRow row) {
    return row.text().contains(", ") && row.outsideQuotes().contains(", ");
  }

  private int matchesIn(HeadRow row) {
    int matches = 0;
    for (int index = 0; index < Math.min(row.cells().size(), Names.MAX_COLUMNS); index++) {
      String cell = row.cells().text(index);
      boolean isMarked = index == 0 && cell.startsWith("#");
      if (isNamed.test(cell) || (isMarked && isNamed.test(Header.withoutCommentMark(cell)))) {
        matches++;
      }
    }
    return matches;
  }

  /** The header has the index -1 if it is among the lines that the user skipped. */
  private Top top(Sample sample, Body body, HeadRow row, int index) {
    List<HeadRow> rows = sample.rows();
    List<HeadRow> titles = new ArrayList<>(sample.preamble());
    titles.addAll(rows.subList(0, Math.max(0, index)));
    int first = index + 1;
    if (first < rows.size() && body.hasUnitsIn(rows.get(first), options.missingMarks())) {
      titles.add(rows.get(first++));
    }
    Header header = Header.of(row, Header.Kind.ALIGNED);
    header = sample.separator().isWhiteSpace() ? header.over(body.size()) : header;
    int width = Math.max(header.filledSize(), Math.min(header.names().size(), body.filledSize()));
    List<String> cells = new ArrayList<>(header.names().subList(0, width));
    String bare = Header.withoutCommentMark(cells.get(0));
    if (!isNamed.test(cells.get(0)) && (row.text().startsWith("# ") || isNamed.test(bare))) {
      cells.set(0, bare);
    }
    return new Top(
        sample,
        body,
        titles,
        Optional.of(row),
        cells,
        first,
        matchesIn(row),
        body.isPlainlyNamedBy(row));
  }
}
