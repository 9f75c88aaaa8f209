package io.mrspec.core.table;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Cut;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextInput;
import java.io.IOException;
import java.util.Optional;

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

  /** Reads and writes the commonest rows in a loop of its own. It refuses nothing. */
  public interface Shortcut<P> {
    /** Goes on from a line, and returns the first that the parser must read, or the size. */
    int readFrom(P parser, RawRows rows, int line) throws IOException, InterruptedException;
  }

  /** After so many lines in a row that a shortcut left, it is not offered the rest of a stretch. */
  private static final int MOST_MISSES = 8;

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
  private final Shortcut<? super P> shortcut;

  private TableReader(
      TextInput input,
      Head head,
      Layout<P> layout,
      Sink<? super P> sink,
      Shortcut<? super P> shortcut) {
    this.sink = sink;
    this.shortcut = shortcut;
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
    read(input, options, schema, sink, (parser, rows, line) -> line);
  }

  /** The same, but offers the lines to a shortcut first. */
  public static <P extends RowParser> void read(
      TextInput input,
      TableOptions options,
      Schema<P> schema,
      Sink<? super P> sink,
      Shortcut<? super P> shortcut)
      throws IOException, InterruptedException {
    Head head = new Head(input.file(), options.skip());
    InputListener once = input.startsFile() ? input.listener() : DEAF;
    Optional<Layout<P>> layout = new LayoutFinder<>(head, options, schema).find(once);
    if (layout.isEmpty()) {
      while (input.next()) {
        // Nothing to read, but lines are counted and invalid bytes reported.
      }
      return;
    }
    TableReader<P> reader = new TableReader<>(input, head, layout.get(), sink, shortcut);
    reader.noteTitles(once);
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
    RawRows rows = cursor.rawRows(layout.columns().count());
    int size = cursor.size();
    int misses = 0;
    for (int line = 0; line < size; line++) {
      if (rows != null && misses < MOST_MISSES) {
        int start = line;
        line = shortcut.readFrom(layout.parser(), rows, start);
        misses = line == start ? misses + 1 : 0;
      }
      if (line < size) {
        readRow(cursor.select(line));
      }
    }
    return true;
  }

  private void readRow(Row row) throws IOException, InterruptedException {
    if (row.isBlank()) {
      return;
    }
    try {
      layout.columns().fit(row);
      layout.parser().parse(row);
      sink.accept(layout.parser());
    } catch (BadRowException e) {
      reject(e);
    }
  }

  private void noteTitles(InputListener listener) {
    StringBuilder note = new StringBuilder(head.name()).append(": skipped as title or header:");
    for (HeadRow title : layout.titles()) {
      note.append("\n    line ")
          .append(title.line())
          .append(": ")
          .append(Cells.shown(title.text()));
    }
    if (!layout.titles().isEmpty()) {
      listener.note(note.toString());
    }
  }

  private void reject(BadRowException refusal) throws IOException {
    BadRecord record = cursor.badRecord(refusal.reason() + hint(cursor.line()));
    try {
      input.listener().reject(record);
    } catch (IOException e) {
      requireClosedQuotesBefore();
      throw e;
    }
  }

  /** Near the top of a file, the layout may be at fault and not the record. */
  private String hint(long line) {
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
