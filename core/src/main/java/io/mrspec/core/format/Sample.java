package io.mrspec.core.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file's first rows as one separator splits them, and the ways to read them. */
final class Sample {
  private static final int ROWS = 64;

  private final Head head;
  private final Separator separator;
  private final List<HeadRow> skipped;
  private final List<HeadRow> preamble;
  private final List<HeadRow> rows;
  private @Nullable List<HeadRow> allRows;

  Sample(Head head, Separator separator) throws IOException {
    this.head = head;
    this.separator = separator;
    this.skipped =
        head.skip() == 0
            ? List.of()
            : HeadRow.read(head.skippedLines(), separator, Head.TITLE_LINES);
    this.preamble = List.of();
    this.rows = HeadRow.read(head.lines(), separator, ROWS);
    this.allRows = rows.size() < ROWS ? rows : null;
  }

  private Sample(Sample whole, int start) {
    List<HeadRow> all = whole.allRows();
    this.head = whole.head;
    this.separator = whole.separator;
    this.skipped = whole.skipped;
    this.preamble = all.subList(0, start);
    this.rows = all.subList(start, Math.min(all.size(), start + ROWS));
    this.allRows = all.subList(start, all.size());
  }

  /** The sample that starts at one of {@link #allRows}, with those above as its preamble. */
  Sample from(HeadRow row) {
    return new Sample(this, allRows().indexOf(row));
  }

  Separator separator() {
    return separator;
  }

  List<HeadRow> preamble() {
    return preamble;
  }

  List<HeadRow> rows() {
    return rows;
  }

  /** The rows, and those that follow them in the head. */
  List<HeadRow> allRows() {
    try {
      allRows = allRows == null ? HeadRow.read(head.lines(), separator, Head.LINES) : allRows;
      return allRows;
    } catch (IOException e) {
      throw new UncheckedIOException("the head is in memory", e);
    }
  }

  /** All above the row at this index, with the last few that the option {@code skip} covers. */
  List<HeadRow> above(int index) {
    List<HeadRow> above = new ArrayList<>(skipped);
    above.addAll(preamble);
    above.addAll(rows.subList(0, index));
    return above;
  }

  /** The columns that the table has if its first record is the row at this index. */
  Columns columnsAt(int record, Wanted wanted) {
    int size = rows.get(record).cells().size();
    // A table has two columns at least, even if the second starts out empty.
    int width = Math.min(size, 2);
    for (int index = record; index < rows.size() && width < size; index++) {
      width = Math.max(width, Math.min(size, rows.get(index).cells().filledSize()));
    }
    HeaderSearch search =
        new HeaderSearch(wanted.headerNames(), rows.get(record), width, separator.isWhiteSpace());
    return new Columns(
        this,
        record,
        width,
        search.among(skipped, rows.subList(0, record)),
        wanted.options().mark());
  }

  /** The layout with which most rows read, if any has a record. */
  Optional<Layout> bestLayout(Wanted wanted) {
    Layout best = null;
    for (int record = 0; record < candidateCount(); record++) {
      Layout layout = Layout.startingAt(record, this, wanted).orElse(null);
      if (layout != null && (best == null || layout.outdoes(best))) {
        best = layout;
      }
      if (best != null && best.score() > 0) {
        break;
      }
    }
    return Optional.ofNullable(best);
  }

  /** The index of the row that looks most like a first record, whatever the wanted. */
  int likelyRecord() {
    int usualSize = rows.get(candidateCount() - 1).cells().size();
    int likely = candidateCount() - 1;
    for (int index = likely; index >= 0; index--) {
      HeadRow row = rows.get(index);
      likely = row.cells().size() == usualSize && row.hasNumber() ? index : likely;
    }
    return likely;
  }

  /** Whether the first number comes too late to be in the first record. */
  boolean hasLongTitle() {
    return rows.subList(0, candidateCount()).stream().noneMatch(HeadRow::hasNumber)
        && rows.stream().anyMatch(HeadRow::hasNumber);
  }

  /** Whether the separator divides most of the rows, or the last. */
  boolean isDivided() {
    int divided = 0;
    for (HeadRow row : rows) {
      divided += row.cells().size() > 1 && row.fault().isEmpty() ? 1 : 0;
    }
    return 2 * divided > rows.size() || rows.get(rows.size() - 1).cells().size() > 1;
  }

  /** Whether the rows are one header, under nothing but titles of one cell. */
  boolean isHeaderAlone() {
    HeadRow last = rows.get(rows.size() - 1);
    List<HeadRow> titles = rows.subList(0, rows.size() - 1);
    return rows.size() <= Head.TITLE_LINES
        && last.cells().filledSize() > 1
        && last.fault().isEmpty()
        && !last.hasNumber()
        && titles.stream()
            .allMatch(row -> row.cells().filledSize() == 1 || row.text().startsWith("sep="));
  }

  /** The size of the row on this line, if most of the rows below have it too; else 0. */
  int evenSizeFrom(long line) {
    List<HeadRow> rest = above(rows.size()).stream().filter(row -> row.line() >= line).toList();
    int size = rest.isEmpty() ? 0 : rest.get(0).cells().size();
    long alike = rest.stream().skip(1).filter(row -> row.cells().size() == size).count();
    return 2 * alike >= rest.size() ? size : 0;
  }

  /** Up to so many of the head's rows from one on, less those with misplaced quotes. */
  List<Line> recordsFrom(int first, int most) {
    return (most <= rows.size() - first ? rows : allRows())
        .stream()
            .skip(first)
            .limit(most)
            .filter(row -> row.fault().isEmpty())
            .map(HeadRow::cells)
            .toList();
  }

  private int candidateCount() {
    return Math.min(rows.size(), Head.TITLE_LINES + 1);
  }
}
