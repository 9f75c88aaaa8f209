package io.mrspec.core.format;

import io.mrspec.core.input.ByteMarks;
import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.input.WhiteSpace;
import io.mrspec.core.row.Batch;
import java.util.Arrays;

/**
 * The fast way to split lines: lists where the cells of a stretch of lines end, with no branch that
 * depends on a cell's length. It stops before a line that it can't be sure of.
 *
 * <pre>
 * text     a , b b \r \n c , d \n
 * edges  -1  1      4       7   9      the byte before the stretch, then each cell's end
 * lines   0         2           4      indexes into edges; blank lines are left out
 * </pre>
 */
final class CellIndex {
  /** A row with more cells is refused, which bounds memory. */
  static final int MAX_CELLS = 1 << 20;

  /** A stretch ends with a whole chunk, in which a line takes two bytes at least. */
  private static final int STRETCH_LINES = Batch.CAPACITY - Long.SIZE / 2;

  private static final int STRETCH_CELLS = 1 << 12;
  private static final int SLACK = 2 * Long.SIZE;

  /** So many are listed at once, some of them rubbish, since a loop's end is hard to predict. */
  private static final int FIRST_LINES = 2;

  private static final int MORE_LINES = 4;

  private final ByteBits bits;
  private final QuoteBits quotes = new QuoteBits();
  private final boolean spaced;
  private final int[] lines = new int[Batch.CAPACITY + SLACK];
  private int[] edges = new int[STRETCH_CELLS + SLACK];
  private byte[] bytes = {};
  private int to;
  private int lineCount;
  private boolean stoppedEarly;

  CellIndex(Separator separator) {
    bits = new ByteBits(separator);
    spaced = separator.isWhiteSpace();
  }

  /** Takes a block that ends at {@code end}, and has its padding after that. */
  void setBlock(byte[] text, int end, TextInput.Content content) {
    bytes = text;
    to = end;
    bits.setBlock(text, end, content);
  }

  /**
   * Indexes the block's first lines from a place, puts the row on them, and returns their number.
   */
  int index(int from, Line row) {
    edges[0] = from - 1;
    lineCount = 0;
    stoppedEarly = false;
    quotes.reset();
    int count = 0;
    long gapBefore = 1;
    long endBefore = 1;
    int start = bits.startFor(from);
    long skipped = (1L << (from - start)) - 1;
    // Runs one byte past the end, which counts as a line end.
    for (int at = start; at <= to && hasRoom(count); at += Long.SIZE) {
      bits.scan(at, skipped);
      skipped = 0;
      long gaps = bits.separators | bits.lineEnds;
      long ends = bits.lineEnds & ~(bits.lineEnds << 1 | endBefore);
      long cuts = spaced ? gaps & ~(gaps << 1 | gapBefore) : gaps & ~bits.lineEnds;
      long irregular = bits.wideSpaces;
      if (!quotes.isIdle(bits)) {
        quotes.follow(bits, gaps, gapBefore);
        cuts &= ~quotes.inside;
        irregular |= quotes.irregular;
      }
      listLines(ends & (Long.lowestOneBit(irregular) - 1), cuts | ends, count);
      count = ByteMarks.list(cuts | ends, at, edges, count + 1) - 1;
      gapBefore = gaps >>> 63;
      endBefore = bits.lineEnds >>> 63;
      if (irregular != 0) {
        stoppedEarly = true;
        break;
      }
    }
    row.place(bytes, edges, quotes.seen());
    return lineCount;
  }

  /** Whether the line after those indexed needs the general way. */
  boolean stoppedEarly() {
    return stoppedEarly;
  }

  /** Makes the row that of a line. */
  void select(int line, Line row) {
    int first = lines[line];
    int last = lines[line + 1];
    // A line starts after the LF of a CRLF, and after blank lines.
    edges[first] = Lines.pastEnds(bytes, edges[first] + 1) - 1;
    // White space at the end of a line starts no cell.
    boolean endsInGap = spaced && last > first + 1 && WhiteSpace.is(bytes[edges[last] - 1]);
    row.select(first, last - first - (endsInGap ? 1 : 0));
  }

  /** Gives the lines to {@code rows}. False if none can be read the fast way. */
  boolean offer(RawRows rows) {
    return rows.take(bytes, edges, lines, lineCount, quotes.seen());
  }

  /** Where the selected line starts. */
  int start(int line) {
    return edges[lines[line]] + 1;
  }

  int end(int line) {
    return edges[lines[line + 1]];
  }

  private boolean hasRoom(int count) {
    if (count < STRETCH_CELLS) {
      return lineCount < STRETCH_LINES;
    }
    if (lineCount == 0 && count >= MAX_CELLS) {
      stoppedEarly = true;
    } else if (lineCount == 0 && count + SLACK > edges.length) {
      edges = Arrays.copyOf(edges, 2 * edges.length);
    }
    return lineCount == 0 && !stoppedEarly;
  }

  private void listLines(long ends, long marks, int edgeCount) {
    long rest = listLines(FIRST_LINES, lineCount + 1, ends, marks, edgeCount);
    for (int next = lineCount + 1 + FIRST_LINES; rest != 0; next += MORE_LINES) {
      rest = listLines(MORE_LINES, next, rest, marks, edgeCount);
    }
    lineCount += Long.bitCount(ends);
  }

  /** Returns the ends that are left. */
  private long listLines(int count, int next, long ends, long marks, int edgeCount) {
    long rest = ends;
    for (int step = 0; step < count; step++) {
      lines[next + step] = edgeCount + Long.bitCount(marks & (rest ^ (rest - 1)));
      rest &= rest - 1;
    }
    return rest;
  }
}
