package io.mrspec.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Lines;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Walks over the rows of some blocks, less the blank ones. {@link CellIndex} splits most lines, and
 * {@link CsvSplitter} those that it leaves.
 */
final class RowCursor implements CsvSplitter.LineSource {
  static final String OPEN_QUOTE =
      "a quote opens a cell here and is never closed; remove it, or close the cell";

  /** A quote that stays open for longer is taken as never closed. */
  private static final int MAX_QUOTED_BYTES = 16 << 20;

  private final Blocks blocks;
  private final Separator separator;
  private final CellIndex index;
  private final Line row = new Line();

  /** What is left of the block after the lines that are indexed or split. */
  private final Bytes rest = new Bytes(0);

  private final Bytes splitText = new Bytes(0);
  private @Nullable CsvSplitter splitter;
  private int selected;
  private int lineCount;
  private boolean splitterIsNext;
  private int splitStart;

  /** The first line of a split record that has several, which may outlive its block; else 0. */
  private long splitLine;

  /** Why a line of the split record is no text. */
  private Optional<String> fault = Optional.empty();

  RowCursor(Blocks blocks, Separator separator) {
    this.blocks = blocks;
    this.separator = separator;
    this.index = new CellIndex(separator);
  }

  Line row() {
    return row;
  }

  /**
   * Moves to the next row that is not blank.
   *
   * @throws BadRowException if its quotes are misplaced or its bytes invalid; the cursor can go on
   *     after that
   */
  boolean next() throws IOException {
    do {
      if (selected + 1 >= lineCount && !nextStretch()) {
        return false;
      }
    } while (select(selected + 1).isBlank());
    return true;
  }

  /** The number of rows in the stretch, blank ones too. */
  int size() {
    return Math.max(1, lineCount);
  }

  /** Moves to a row of the stretch. */
  Line select(int line) {
    selected = line;
    if (lineCount > 0) {
      index.select(line, row);
    }
    return row;
  }

  /** Gives the stretch to {@code rows}. False if it can't be read the fast way. */
  boolean offer(RawRows rows) {
    return lineCount > 0 && index.offer(rows);
  }

  /** The row's first line, as the blocks count. */
  long line() {
    if (lineCount > 0) {
      return blocks.lineOf(index.start(selected));
    }
    return splitLine > 0 ? splitLine : blocks.lineOf(splitStart);
  }

  /** The row as it is written. */
  String text() {
    if (lineCount == 0) {
      return splitText.toString();
    }
    int start = index.start(selected);
    int end = index.end(selected);
    // Selecting the next line has moved this one's end past its line break.
    while (end > start && Lines.isEnd(rest.array()[end - 1])) {
      end--;
    }
    return new String(rest.array(), start, end - start, UTF_8);
  }

  boolean hasInvalidBytes() {
    return lineCount == 0 && fault.isPresent();
  }

  @Override
  public void continueRecord(Bytes line) throws IOException {
    blocks.beforeLineBreakInCell();
    splitLine = line();
    if (splitText.length() > MAX_QUOTED_BYTES || !hasText()) {
      throw fatal(OPEN_QUOTE);
    }
    splitText.append('\n');
    takeLine(line);
  }

  @Override
  public void startRecord(Bytes line) {
    rest.view(rest.array(), Lines.pastEnds(rest.array(), rest.from()), rest.to());
    splitStart = rest.from();
    splitLine = 0;
    fault = Optional.empty();
    splitText.clear();
    takeLine(line);
  }

  /**
   * Moves to the next stretch: many indexed lines, or one split record. It throws as {@link #next}
   * does.
   */
  boolean nextStretch() throws IOException {
    selected = -1;
    lineCount = 0;
    while (!splitterIsNext) {
      if (!hasText()) {
        return false;
      }
      if (blocks.fault().isPresent()) {
        break;
      }
      byte[] bytes = rest.array();
      int to = rest.to();
      lineCount = index.index(rest.from(), row);
      splitterIsNext = index.stoppedEarly();
      if (lineCount > 0) {
        rest.view(bytes, Lines.next(bytes, index.end(lineCount - 1), to), to);
        return true;
      }
      if (!splitterIsNext) {
        rest.view(bytes, to, to);
      }
    }
    splitterIsNext = false;
    split();
    return true;
  }

  private void split() throws IOException {
    if (splitter == null) {
      splitter = new CsvSplitter(separator, this);
    }
    try {
      splitter.splitNext(row);
    } catch (BadRowException e) {
      splitter = null;
      if (splitLine > 0) {
        // Good records may have been swallowed, so this one can't be set aside.
        throw fatal("a quote opens a cell here that runs over several lines, and " + e.reason());
      }
      throw fault.map(BadRowException::new).orElse(e);
    }
    if (fault.isPresent()) {
      throw new BadRowException(fault.get());
    }
  }

  private boolean hasText() throws IOException {
    while (rest.length() == 0) {
      if (!blocks.next(rest)) {
        return false;
      }
      index.setBlock(rest.array(), rest.to(), blocks.content());
    }
    return true;
  }

  private void takeLine(Bytes line) {
    fault = fault.isPresent() ? fault : blocks.fault();
    byte[] bytes = rest.array();
    int end = Lines.end(bytes, rest.from(), rest.to());
    splitText.append(line.view(bytes, rest.from(), end));
    rest.view(bytes, Lines.next(bytes, end, rest.to()), rest.to());
  }

  private BadInputException fatal(String reason) throws IOException {
    String reasons = fault.map(first -> first + "; also, ").orElse("") + reason;
    return new BadRecord(blocks.name(), blocks.lineInFile(line()), reasons, text()).toException();
  }
}
