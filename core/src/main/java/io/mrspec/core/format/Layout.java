package io.mrspec.core.format;

import io.mrspec.core.input.InputListener;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** One way to read a file, and how well its first rows read that way. */
final class Layout implements TableLayout {
  /** A layout that has fallen this far behind is not tried on more rows. */
  private static final int HOPELESS_SCORE = -20;

  private final Sample sample;
  private final Columns columns;
  private final RowShape shape;
  private final RowFiller filler;
  private final int first;
  private final Titles titles;

  /** The line of the first record that reads, or 0 if none does. */
  private long firstGoodLine;

  private int score;
  private boolean hasBadRow;

  private Layout(Sample sample, Columns columns, RowFiller filler, int first) {
    this.sample = sample;
    this.columns = columns;
    this.shape = columns.shape();
    this.filler = filler;
    this.first = first;
    List<HeadRow> above = sample.above(first);
    boolean mayRecur = true;
    for (HeadRow row : above) {
      mayRecur &= !(row.hasNumber() && reads(row));
    }
    titles = new Titles(above, columns.header(), sample.separator(), mayRecur);
    scoreRecords();
  }

  /** The layout whose columns are those of the row at this index, if that row starts a record. */
  static Optional<Layout> startingAt(int record, Sample sample, Wanted wanted) {
    Columns columns = sample.columnsAt(record, wanted);
    RowFiller filler;
    try {
      filler = wanted.bind(columns);
    } catch (BadRowException e) {
      return Optional.empty();
    }
    // An earlier row that starts like a record is one, and must not pass for a title.
    int first = -1;
    for (int index = 0; index <= record; index++) {
      HeadRow row = sample.rows().get(index);
      Line cells = row.cells().copy();
      cells.dropEmptyCellsPast(columns.count());
      boolean isNames = columns.hasNamedHeader() && columns.headerLine() == row.line();
      if (!isNames && !Units.areDashes(cells, columns.picked()) && filler.startsLikeRecord(cells)) {
        return Optional.of(new Layout(sample, columns, filler, first < 0 ? index : first));
      }
      first = first < 0 && isRecordUnderHeader(row, columns, sample.separator()) ? index : first;
    }
    // A line of names is known for the header even where no row under it starts like a record.
    return first >= 0 && columns.hasNamedHeader()
        ? Optional.of(new Layout(sample, columns, filler, first))
        : Optional.empty();
  }

  Sample sample() {
    return sample;
  }

  Columns columns() {
    return columns;
  }

  @Override
  public Separator separator() {
    return sample.separator();
  }

  @Override
  public int usualSize() {
    return columns.count();
  }

  @Override
  public void note(String file, InputListener listener) {
    titles.note(file).ifPresent(listener::note);
    columns.note().ifPresent(note -> listener.note(file + ": " + note));
    columns.ifNoRows().ifPresent(why -> listener.failIfNoRecords(file + ": " + why));
  }

  @Override
  public boolean recursIn(String line) {
    return titles.recurIn(line);
  }

  @Override
  public String hintAt(long line) {
    if (line < firstGoodLine) {
      return "; if the lines up to here are a title, skip them with -p skip=" + line;
    }
    return !readsAnyRow() && line == firstLine() ? separator().hint() : "";
  }

  @Override
  public long missingCount() {
    return filler.missingCount();
  }

  @Override
  public void fillAll(RawRows rows) {
    filler.fillAll(rows);
  }

  /** The rows that read, less those that don't. */
  int score() {
    return score;
  }

  boolean readsAnyRow() {
    return firstGoodLine > 0;
  }

  boolean readsEveryRow() {
    return readsAnyRow() && !hasBadRow;
  }

  /**
   * Whether it beats one whose columns came from an earlier row. A later row that is wider must not
   * redefine a table that has begun.
   */
  boolean outdoes(Layout earlier) {
    return score > earlier.score && (first > earlier.first || !earlier.readsAnyRow());
  }

  @Override
  public long firstLine() {
    return records().get(0).line();
  }

  /** The sample's rows from the first record on. */
  List<HeadRow> records() {
    return sample.rows().subList(first, sample.rows().size());
  }

  /** The row above the first record. */
  Optional<HeadRow> lastTitle() {
    return sample.above(first).stream().reduce((earlier, later) -> later);
  }

  @Override
  public boolean footerMayRead() throws IOException {
    for (String name : columns.header().map(Header::names).orElse(List.of())) {
      if (name.indexOf(sample.separator().character()) >= 0 && titles.recurIn(name)) {
        Blocks line = new OneBlock("", new Bytes().append(name), 1);
        if (HeadRow.read(line, sample.separator(), 1).stream().anyMatch(this::reads)) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public boolean fill(Line line, int row) {
    if (line.isBlank()) {
      return false;
    }
    shape.fit(line);
    return filler.fill(line, row);
  }

  /** Whether a row of the head reads, or would once the user has settled a value in it. */
  boolean reads(HeadRow row) {
    Optional<BadRowException> refusal = refusalOf(row, shape, filler);
    return refusal.isEmpty() || refusal.get().isAmbiguous();
  }

  /** Why a row of the sample can't be read in some way, if it can't. */
  static Optional<BadRowException> refusalOf(HeadRow row, RowShape shape, RowFiller filler) {
    if (row.fault().isPresent()) {
      return row.fault().map(BadRowException::new);
    }
    try {
      Line cells = row.cells().copy();
      shape.fit(cells);
      filler.tryOn(cells);
      return Optional.empty();
    } catch (BadRowException e) {
      return Optional.of(e);
    }
  }

  /** A row under the header that could be a record is one, unless it plainly holds units. */
  private static boolean isRecordUnderHeader(HeadRow row, Columns columns, Separator separator) {
    int fewestCells = separator.isWhiteSpace() ? columns.count() : Math.min(2, columns.count());
    return columns.hasAlignedHeader()
        && row.line() > columns.headerLine()
        && row.cells().size() >= fewestCells
        && !Units.fill(row.cells(), columns.picked());
  }

  private void scoreRecords() {
    for (HeadRow row : records()) {
      if (reads(row)) {
        score++;
        firstGoodLine = firstGoodLine == 0 ? row.line() : firstGoodLine;
      } else if (!titles.recurIn(row.text())) {
        hasBadRow = true;
        if (--score <= HOPELESS_SCORE) {
          return;
        }
      }
    }
  }
}
