package io.mrspec.core.table;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Cut;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextInput;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of a table, or of one split of it.
 *
 * <pre>{@code
 * TableReader.read(input, options, schema, sale -> out.add(...));
 * }</pre>
 *
 * It finds the file's layout, skips its title and header, has the schema's parser read each row,
 * and reports bad records with their lines.
 */
public final class TableReader<P extends RowParser> {
  /** Takes the parser after each row that it has read. */
  public interface Sink<P> {
    void accept(P record) throws IOException, InterruptedException;
  }

  /** A shortcut that leaves nearly all of so many stretches in a row is then given a rest. */
  private static final int MOST_MISSES = 16;

  private static final int RESTED_STRETCHES = 8 * MOST_MISSES;

  /** For text that another reader reports on. */
  private static final InputListener DEAF =
      new InputListener() {
        @Override
        public void reject(BadRecord record) {}
      };

  private final TextInput input;
  private final Head head;
  private final Layout<P> layout;
  private final SplitBlocks blocks;
  private final RowCursor cursor;
  private final Sink<? super P> sink;
  private final RawRows rows;
  private final @Nullable Shortcut shortcut;
  private final boolean footerMayRead;

  /** Below zero while the shortcut rests. */
  private int misses;

  private boolean hasNotedRecurrence;

  private TableReader(
      TextInput input,
      Head head,
      Layout<P> layout,
      Sink<? super P> sink,
      @Nullable Shortcut shortcut)
      throws IOException {
    this.footerMayRead = layout.footerMayRead();
    this.rows = new RawRows(layout.columns().count(), layout.sample().separator());
    this.sink = sink;
    this.shortcut = footerMayRead ? null : shortcut;
    this.input = input;
    this.head = head;
    this.layout = layout;
    boolean isWholeFile = input.startsFile() && input.endsFile();
    this.blocks = new SplitBlocks(input, head, layout.firstLine(), isWholeFile);
    this.cursor = new RowCursor(blocks, layout.sample().separator());
  }

  /**
   * Reads all of the input, which must be cut at lines.
   *
   * @throws BadInputException if the file is no such table, or has too many bad records
   * @throws WholeFileNeededException if the file was split, and a quoted cell has a line break
   */
  public static <P extends RowParser> void read(
      TextInput input, TableOptions options, Schema<P> schema, Sink<? super P> sink)
      throws IOException, InterruptedException {
    read(input, options, schema, sink, parser -> Optional.empty());
  }

  /** The same, but offers the lines first to a shortcut, if the file's parser has one. */
  public static <P extends RowParser> void read(
      TextInput input,
      TableOptions options,
      Schema<P> schema,
      Sink<? super P> sink,
      Function<? super P, Optional<Shortcut>> shortcutOf)
      throws IOException, InterruptedException {
    Head head = Head.of(input.file(), options.skip());
    InputListener once = input.startsFile() ? input.listener() : DEAF;
    Optional<Layout<P>> layout = new LayoutFinder<>(head, options, schema).find(once);
    if (layout.isEmpty()) {
      while (input.next()) {
        // Nothing to read, but lines are counted and invalid bytes reported.
      }
      return;
    }
    Shortcut shortcut = shortcutOf.apply(layout.get().parser()).orElse(null);
    TableReader<P> reader = new TableReader<>(input, head, layout.get(), sink, shortcut);
    reader.noteLayout(once);
    while (reader.readStretch()) {
      // Short calls let the compiler replace the loops early, and whole.
    }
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
    if (shortcut != null && misses >= 0 && cursor.offer(rows)) {
      takeShortcut(shortcut);
    } else {
      misses += misses < 0 ? 1 : 0;
      for (int line = 0, size = cursor.size(); line < size; line++) {
        readRow(cursor.select(line));
      }
    }
    return true;
  }

  private void takeShortcut(Shortcut taken) throws IOException, InterruptedException {
    taken.read(rows);
    for (int start = 0, end; start < rows.size(); start = end + 1) {
      end = rows.nextLeft(start);
      if (end > start) {
        taken.write(rows, start, end);
      }
      if (end < rows.size()) {
        readRow(cursor.select(end));
      }
    }
    misses = 8 * rows.leftCount() > 7 * rows.size() ? misses + 1 : 0;
    misses = misses == MOST_MISSES ? -RESTED_STRETCHES : misses;
  }

  private void readRow(Row row) throws IOException, InterruptedException {
    if (row.isBlank() || (footerMayRead && skipsRecurrence())) {
      return;
    }
    try {
      layout.parse(row);
      sink.accept(layout.parser());
    } catch (BadRowException e) {
      reject(e);
    }
  }

  private void noteLayout(InputListener listener) {
    layout.titles().note(head.name()).ifPresent(listener::note);
    layout.columns().note().ifPresent(note -> listener.note(head.name() + ": " + note));
  }

  /** Whether the row repeats a title or the header, which the run then shows. */
  private boolean skipsRecurrence() {
    boolean recurs = !cursor.hasInvalidBytes() && layout.titles().recurIn(cursor.text());
    if (recurs && !hasNotedRecurrence) {
      input.listener().note(head.name() + ": skipped its title or header where that recurs");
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
    if (line < layout.firstGoodLine()) {
      return "; if the lines up to here are a title, skip them with -p skip=" + line;
    }
    if (!layout.readsAnyRow() && line == layout.firstLine()) {
      return " (cells were split at "
          + layout.sample().separator().shown()
          + "; -p separator= changes that)";
    }
    return "";
  }

  /** A split that starts inside a quoted cell sees records that are none. */
  private void requireClosedQuotesBefore() throws IOException {
    if (input.startsFile()) {
      return;
    }
    try (TextInput before = input.file().read(0, blocks.startOffset(), Cut.LINE, DEAF)) {
      Blocks earlier = new SplitBlocks(before, head, layout.firstLine(), false);
      RowCursor rows = new RowCursor(earlier, layout.sample().separator());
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
