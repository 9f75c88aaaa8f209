package io.mrspec.core.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** A file's first rows as one separator splits them, and the ways to read them. */
final class Sample {
  private static final int ROWS = 64;

  private final Head head;
  private final Separator separator;
  private final List<HeadRow> skipped;
  private final List<HeadRow> rows;

  Sample(Head head, Separator separator) throws IOException {
    this.head = head;
    this.separator = separator;
    this.skipped =
        head.skip() == 0
            ? List.of()
            : HeadRow.read(head.skippedLines(), separator, Head.TITLE_LINES);
    this.rows = HeadRow.read(head.lines(), separator, ROWS);
  }

  Separator separator() {
    return separator;
  }

  /** The last few of the rows that the option {@code skip} covers. */
  List<HeadRow> skipped() {
    return skipped;
  }

  List<HeadRow> rows() {
    return rows;
  }

  /** The columns that the table has if its first record is the row at this index. */
  Columns columnsAt(int record, Schema<?> schema) {
    int size = rows.get(record).cells().size();
    // A table has two columns at least, even if the second starts out empty.
    int width = Math.min(size, 2);
    for (int index = record; index < rows.size() && width < size; index++) {
      width = Math.max(width, Math.min(size, rows.get(index).cells().filledSize()));
    }
    Header.Search search =
        new Header.Search(schema.headerNames(), size, width, separator.isWhiteSpace());
    return new Columns(this, record, width, search.among(skipped, rows.subList(0, record)));
  }

  /** The layout with which most rows read, if any has a record. */
  <P extends RowParser> Optional<Layout<P>> bestLayout(Schema<P> schema) {
    Layout<P> best = null;
    for (int record = 0; record < candidateCount(); record++) {
      Layout<P> layout = Layout.startingAt(record, this, schema).orElse(null);
      if (layout != null && (best == null || layout.outdoes(best))) {
        best = layout;
      }
      if (best != null && best.score() > 0) {
        break;
      }
    }
    return Optional.ofNullable(best);
  }

  /** The index of the row that looks most like a first record, whatever the schema. */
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

  /** All of the head's rows from one on, less those with misplaced quotes. */
  List<Row> recordsFrom(int first) {
    try {
      List<HeadRow> all =
          rows.size() < ROWS ? rows : HeadRow.read(head.lines(), separator, Head.LINES);
      return all.stream()
          .skip(first)
          .filter(row -> row.fault().isEmpty())
          .map(HeadRow::cells)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException("the head is in memory", e);
    }
  }

  private int candidateCount() {
    return Math.min(rows.size(), Head.TITLE_LINES + 1);
  }
}
