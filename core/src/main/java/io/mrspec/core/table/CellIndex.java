package io.mrspec.core.table;

import io.mrspec.core.input.Lines;
import io.mrspec.core.input.WhiteSpace;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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

  private static final int STRETCH_CELLS = 1 << 10;
  private static final int SLACK = 2 * Long.SIZE;

  /** So many are listed at once, some of them rubbish, since a loop's end is hard to predict. */
  private static final int EDGES_AT_ONCE = 12;

  private static final int LINES_AT_ONCE = 6;

  private final ByteBits bits;
  private final QuoteBits quotes = new QuoteBits();
  private final boolean spaced;
  private final int[] lines = new int[STRETCH_CELLS + SLACK];
  private int[] edges = new int[STRETCH_CELLS + SLACK];
  private byte[] bytes = {};
  private int lineCount;
  private boolean stoppedEarly;

  CellIndex(Separator separator) {
    bits = new ByteBits(separator);
    spaced = separator.isWhiteSpace();
  }

  /**
   * Indexes the first lines of {@code [from, to)}, places the row on them, and returns their
   * number. A block's padding must follow {@code to}.
   */
  int index(byte[] text, int from, int to, Row row) {
    bytes = text;
    edges[0] = from - 1;
    lineCount = 0;
    stoppedEarly = false;
    bits.setBlock(text);
    quotes.reset();
    int count = 0;
    long gapBefore = 1;
    long endBefore = 1;
    // Runs one byte past the end, which counts as a line end.
    for (int at = from; at <= to && hasRoom(count); at += Long.SIZE) {
      bits.scan(at, to);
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
      count = listEdges(cuts | ends, at, count);
      gapBefore = gaps >>> 63;
      endBefore = bits.lineEnds >>> 63;
      if (irregular != 0) {
        stoppedEarly = true;
        break;
      }
    }
    row.place(text, edges, quotes.seen());
    return lineCount;
  }

  /** Whether the line after those indexed needs the general way. */
  boolean stoppedEarly() {
    return stoppedEarly;
  }

  /** Makes the row that of a line. */
  void select(int line, Row row) {
    int first = lines[line];
    int last = lines[line + 1];
    skipLineEnds(bytes, edges, first);
    // White space at the end of a line starts no cell.
    boolean endsInGap = spaced && last > first + 1 && WhiteSpace.is(bytes[edges[last] - 1]);
    row.select(first, last - first - (endsInGap ? 1 : 0));
  }

  /** The lines, unless a cell among them needs its quotes undoubled. */
  @Nullable RawRows rawRows(int width) {
    Row.Quotes seen = quotes.seen();
    return seen == Row.Quotes.DOUBLED
        ? null
        : new RawRows(bytes, edges, lines, lineCount, width, spaced, seen == Row.Quotes.AROUND);
  }

  /** Moves the edge before a line past the LF of a CRLF, and past blank lines. */
  static void skipLineEnds(byte[] bytes, int[] edges, int edge) {
    while (Lines.isEnd(bytes[edges[edge] + 1])) {
      edges[edge]++;
    }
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
      return true;
    }
    if (lineCount == 0 && count >= MAX_CELLS) {
      stoppedEarly = true;
    } else if (lineCount == 0 && count + SLACK > edges.length) {
      edges = Arrays.copyOf(edges, 2 * edges.length);
    }
    return lineCount == 0 && !stoppedEarly;
  }

  private int listEdges(long marks, int at, int count) {
    int[] list = edges;
    int total = count + Long.bitCount(marks);
    long rest = marks;
    int next = count + 1;
    do {
      for (int step = 0; step < EDGES_AT_ONCE; step++) {
        list[next + step] = at + Long.numberOfTrailingZeros(rest);
        rest &= rest - 1;
      }
      next += EDGES_AT_ONCE;
    } while (rest != 0);
    return total;
  }

  private void listLines(long ends, long marks, int edgeCount) {
    int[] list = lines;
    long rest = ends;
    int next = lineCount + 1;
    do {
      for (int step = 0; step < LINES_AT_ONCE; step++) {
        list[next + step] = edgeCount + Long.bitCount(marks & (rest ^ (rest - 1)));
        rest &= rest - 1;
      }
      next += LINES_AT_ONCE;
    } while (rest != 0);
    lineCount += Long.bitCount(ends);
  }
}
