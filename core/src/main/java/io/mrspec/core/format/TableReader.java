package io.mrspec.core.format;

import io.mrspec.core.input.Cut;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file or split of a table into batches: a stretch of lines at a time, by columns, and
 * then the lines that this has left, one by one.
 */
final class TableReader implements RowReader.Origin {
  /** Where nearly all of so many stretches in a row are left, the fast way is given a rest. */
  private static final int MOST_MISSES = 16;

  private static final int RESTED_STRETCHES = 8 * MOST_MISSES;

  private final TextInput input;
  private final Head head;
  private final TableLayout layout;
  private final SplitBlocks blocks;
  private final RowCursor cursor;
  private final RowReader.Sink sink;
  private final RawRows rows;
  private final boolean footerMayRead;

  /** Why each line of the stretch that was read alone gives no row, if it gives none. */
  private final @Nullable BadRowException[] refusals = new BadRowException[Batch.CAPACITY];

  private final int[] unmapped = new int[Batch.CAPACITY];
  private int unmappedCount;

  /** Below zero while the fast way rests. */
  private int misses;

  private boolean hasNotedRecurrence;

  private TableReader(TextInput input, Head head, TableLayout layout, RowReader.Sink sink)
      throws IOException {
    this.footerMayRead = layout.footerMayRead();
    this.rows = new RawRows(layout.usualSize(), layout.separator());
    this.sink = sink;
    this.input = input;
    this.head = head;
    this.layout = layout;
    boolean isWholeFile = input.startsFile() && input.endsFile();
    this.blocks = new SplitBlocks(input, layout.firstLine(), isWholeFile);
    this.cursor = new RowCursor(blocks, layout.separator());
  }

  /**
   * Reads all of the input, which must be cut at lines.
   *
   * @throws BadInputException if the file is no such table, or has too many bad records
   * @throws WholeFileNeededException if the file was split, and a quoted cell has a line break
   */
  static void read(TextInput input, int skip, TableLayout.Finder finder, RowReader.Sink sink)
      throws IOException, InterruptedException {
    Head head = Head.of(input.file(), skip);
    InputListener once = input.startsFile() ? input.listener() : InputListener.DEAF;
    Optional<? extends TableLayout> layout = finder.find(head, once);
    if (layout.isEmpty()) {
      while (input.next()) {
        // Nothing to read, but lines are counted and invalid bytes reported.
      }
      return;
    }
    TableReader reader = new TableReader(input, head, layout.get(), sink);
    layout.get().note(head.name(), once);
    while (reader.readStretch()) {
      // Short calls let the compiler replace the loops early, and whole.
    }
    input.listener().countMissing(layout.get().missingCount());
  }

  @Override
  public void reject(int row, BadRowException refusal) throws IOException {
    cursor.select(row);
    reject(refusal);
  }

  private boolean readStretch() throws IOException, InterruptedException {
    try {
      if (!cursor.nextStretch()) {
        return false;
      }
    } catch (BadRowException e) {
      reject(e);
      return true;
    }
    sink.batch().clear(cursor.size());
    unmappedCount = 0;
    if (!footerMayRead && misses >= 0 && cursor.offer(rows)) {
      fillByColumns();
    } else {
      misses += misses < 0 ? 1 : 0;
      for (int row = 0, size = cursor.size(); row < size; row++) {
        fill(row);
      }
    }
    handOver();
    return true;
  }

  private void fillByColumns() {
    layout.fillAll(rows);
    for (int row = 0; (row = rows.nextLeft(row)) < rows.size(); row++) {
      fill(row);
    }
    misses = 8 * rows.leftCount() > 7 * rows.size() ? misses + 1 : 0;
    misses = misses == MOST_MISSES ? -RESTED_STRETCHES : misses;
  }

  private void fill(int row) {
    Line line = cursor.select(row);
    BadRowException refusal = null;
    try {
      if (!(footerMayRead && !line.isBlank() && skipsRecurrence()) && layout.fill(line, row)) {
        return;
      }
    } catch (BadRowException e) {
      refusal = e;
    }
    refusals[unmappedCount] = refusal;
    unmapped[unmappedCount++] = row;
  }

  /** Rows are mapped and rejected in the order of their lines. */
  private void handOver() throws IOException, InterruptedException {
    int start = 0;
    for (int index = 0; index < unmappedCount; index++) {
      sink.take(start, unmapped[index], this);
      BadRowException refusal = refusals[index];
      if (refusal != null) {
        reject(unmapped[index], refusal);
      }
      start = unmapped[index] + 1;
    }
    sink.take(start, cursor.size(), this);
    sink.endBatch();
  }

  /** Whether the row repeats a title or the header, which the run then shows. */
  private boolean skipsRecurrence() {
    boolean recurs = !cursor.hasInvalidBytes() && layout.recursIn(cursor.text());
    if (recurs && !hasNotedRecurrence) {
      input.listener().note(head.name() + Titles.RECURRENCE);
      hasNotedRecurrence = true;
    }
    return recurs;
  }

  private void reject(BadRowException refusal) throws IOException {
    if (skipsRecurrence()) {
      return;
    }
    try {
      input.reject(cursor.line(), refusal.reason() + hint(), cursor.text());
    } catch (IOException e) {
      requireClosedQuotesBefore();
      throw e;
    }
  }

  /** Near the top of a file, the layout may be at fault and not the record. */
  private String hint() throws IOException {
    if (cursor.hasInvalidBytes() || head.endsBefore(blocks.startOffset())) {
      return "";
    }
    long line = input.lineInFile(cursor.line());
    return line == 0 ? "" : layout.hintAt(line);
  }

  /** A split that starts inside a quoted cell sees records that are none. */
  private void requireClosedQuotesBefore() throws IOException {
    if (input.startsFile()) {
      return;
    }
    try (TextInput before =
        input.file().read(0, blocks.startOffset(), Cut.LINE, InputListener.DEAF)) {
      Blocks earlier = new SplitBlocks(before, layout.firstLine(), false);
      RowCursor rows = new RowCursor(earlier, layout.separator());
      for (boolean more = true; more; ) {
        try {
          more = rows.nextStretch();
        } catch (BadRowException e) {
          // The split that holds it reports it.
        }
      }
    }
  }
}
