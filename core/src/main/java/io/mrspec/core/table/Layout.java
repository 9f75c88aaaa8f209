package io.mrspec.core.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One way to read a file, and how well its first rows read that way.
 *
 * @param first the index of the first record among the sample's rows
 * @param firstGoodLine the line of the first record that reads, or 0 if none does
 * @param score the rows that read, less those that don't
 */
record Layout<P extends RowParser>(
    Sample sample, Columns columns, P parser, int first, long firstGoodLine, int score) {

  /** A layout that has fallen this far behind is not tried on more rows. */
  private static final int HOPELESS_SCORE = -20;

  /** The layout whose columns are those of the row at this index, if that row starts a record. */
  static <P extends RowParser> Optional<Layout<P>> startingAt(
      int record, Sample sample, Schema<P> schema) {
    Columns columns = sample.columnsAt(record, schema);
    P parser;
    try {
      parser = schema.bind(columns);
    } catch (BadRowException e) {
      return Optional.empty();
    }
    // An earlier row that starts like a record is one, and must not pass for a title.
    for (int first = 0; first <= record; first++) {
      Row row = sample.rows().get(first).cells().copy();
      row.dropEmptyCellsPast(columns.count());
      if (parser.startsLikeRecord(row)) {
        return Optional.of(scored(sample, columns, parser, first));
      }
    }
    return Optional.empty();
  }

  boolean readsAnyRow() {
    return firstGoodLine > 0;
  }

  /**
   * Whether it beats one whose columns came from an earlier row. A later row that is wider must not
   * redefine a table that has begun.
   */
  boolean outdoes(Layout<P> earlier) {
    return score > earlier.score && (first > earlier.first || !earlier.readsAnyRow());
  }

  long firstLine() {
    return records().get(0).line();
  }

  /** The sample's rows from the first record on. */
  List<HeadRow> records() {
    return sample.rows().subList(first, sample.rows().size());
  }

  /** The rows above the first record, with the last few that the option {@code skip} covers. */
  List<HeadRow> titles() {
    List<HeadRow> titles = new ArrayList<>(sample.skipped());
    titles.addAll(sample.rows().subList(0, first));
    return titles;
  }

  /** Why a row of the sample can't be read in some way, if it can't. */
  static Optional<BadRowException> refusalOf(HeadRow row, Columns columns, RowParser parser) {
    if (row.fault().isPresent()) {
      return row.fault().map(BadRowException::new);
    }
    try {
      Row cells = row.cells().copy();
      columns.fit(cells);
      parser.parse(cells);
      return Optional.empty();
    } catch (BadRowException e) {
      return Optional.of(e);
    }
  }

  private static <P extends RowParser> Layout<P> scored(
      Sample sample, Columns columns, P parser, int first) {
    long firstGoodLine = 0;
    int score = 0;
    for (int index = first; index < sample.rows().size() && score > HOPELESS_SCORE; index++) {
      HeadRow row = sample.rows().get(index);
      Optional<BadRowException> refusal = refusalOf(row, columns, parser);
      boolean reads = refusal.isEmpty() || refusal.get().isAmbiguous();
      score += reads ? 1 : -1;
      firstGoodLine = reads && firstGoodLine == 0 ? row.line() : firstGoodLine;
    }
    return new Layout<>(sample, columns, parser, first, firstGoodLine, score);
  }
}
