package io.mrspec.core.format;

import java.util.List;
import java.util.Optional;

/**
 * One way to read the top of a table that is taken as it is, with all its columns.
 *
 * @param titles what is skipped, besides the header
 * @param cells the header's cells, or the names that the user gave
 * @param firstRecord an index into the sample's rows, or their number
 * @param matches how many of the header's cells are names that the job knows
 * @param isPlain whether the header has words where the records have numbers
 */
record Top(
    Sample sample,
    Body body,
    List<HeadRow> titles,
    Optional<HeadRow> header,
    List<String> cells,
    int firstRecord,
    int matches,
    boolean isPlain) {

  Separator separator() {
    return sample.separator();
  }

  List<HeadRow> records() {
    return sample.rows().subList(firstRecord, sample.rows().size());
  }

  /** The records of the file's first thousand lines. */
  List<Line> firstRecords() {
    return sample.recordsFrom(firstRecord, Head.LINES);
  }

  long firstLine() {
    return firstRecord == 0
        ? sample.rows().get(0).line()
        : sample.rows().get(firstRecord - 1).lastLine() + 1;
  }

  boolean fits(Line row) {
    return row.size() >= cells.size() && row.filledSize() <= cells.size();
  }

  /** The rows that have a cell for each column, less those that don't. */
  int score() {
    int score = header.isPresent() ? 1 : 0;
    for (HeadRow row : records()) {
      score += row.fault().isEmpty() && fits(row.cells()) ? 1 : -1;
    }
    return score;
  }

  /** Whether more speaks for the header than its place. */
  boolean isSure() {
    return matches > 0 || isPlain;
  }

  /** Whether the separator leaves the header's quotes misplaced. */
  private boolean breaksHeader() {
    return header.flatMap(HeadRow::fault).isPresent();
  }

  boolean beats(Top other) {
    if (breaksHeader() != other.breaksHeader()) {
      return other.breaksHeader();
    }
    return matches != other.matches ? matches > other.matches : score() > other.score();
  }
}
