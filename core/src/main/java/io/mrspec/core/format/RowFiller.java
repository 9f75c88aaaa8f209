package io.mrspec.core.format;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Batch;
import java.util.List;
import java.util.function.Predicate;

/** Fills the rows of a batch from the lines of one file. */
final class RowFiller {
  /** A test that a line must pass to be read without its rule. */
  record Usual(Place place, Predicate<Bytes> test) {}

  private final Wanted wanted;
  private final List<CellReader> readers;
  private final List<Usual> usual;
  private final LineRule rule;
  private final int[] from = new int[Batch.CAPACITY];
  private final int[] to = new int[Batch.CAPACITY];
  private long missingCount;

  RowFiller(Wanted wanted, List<CellReader> readers, List<Usual> usual, LineRule rule) {
    this.wanted = wanted;
    this.readers = readers;
    this.usual = usual;
    this.rule = rule;
  }

  /** The lines above the first such one are skipped as a title or header. */
  boolean startsLikeRecord(Line line) {
    if (readers.stream().noneMatch(CellReader::tellsRecords)) {
      return new Header(0, line.texts(), Header.Kind.NAMED).matches(wanted.headerNames()) == 0;
    }
    return readers.stream().anyMatch(each -> each.tellsRecords() && each.startsLikeValue(line))
        || (readers.stream().anyMatch(each -> each.isMarkedMissing(line))
            && readers.stream().allMatch(each -> each.mayBeValue(line)));
  }

  /** Fills the rows of a stretch, but for those that it leaves. */
  void fillAll(RawRows rows) {
    for (Usual cell : usual) {
      if (rows.has(cell.place)) {
        rows.texts(cell.place, from, to);
        rows.leaveUnless(cell.test, from, to);
      }
    }
    for (CellReader reader : readers) {
      reader.readAll(rows);
    }
  }

  /**
   * Fills one row, and says whether it is to be mapped.
   *
   * @throws io.mrspec.core.row.BadRowException if it is a bad record
   */
  boolean fill(Line line, int row) {
    LineRule.Verdict verdict = rule.judge(line);
    if (verdict != LineRule.Verdict.READ) {
      missingCount += verdict == LineRule.Verdict.MISSING ? 1 : 0;
      return false;
    }
    boolean isKept = true;
    int missing = 0;
    for (CellReader reader : readers) {
      CellReader.Outcome outcome = reader.read(line, row);
      isKept &= outcome != CellReader.Outcome.ROW_MISSING;
      missing += outcome == CellReader.Outcome.READ ? 0 : 1;
    }
    missingCount += missing;
    return isKept;
  }

  /** Reads a line only to see whether it can be. */
  void tryOn(Line line) {
    wanted.batch().clear(1);
    fill(line, 0);
    missingCount = 0;
  }

  long missingCount() {
    return missingCount;
  }
}
