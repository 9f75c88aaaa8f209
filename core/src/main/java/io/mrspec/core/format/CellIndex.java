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

  private static final int STRETCH_CELLS = 1 << 13;
  private static final int WINDOW_EDGES = (ByteMarks.CHUNKS + 2) * Long.SIZE;

  /** Where one line is irregular, the next may be too. */
  private static final int CHUNKS_AFTER_STOP = 2;

  private final ByteBits bits;
  private final QuoteBits quotes = new QuoteBits();
  private final boolean spaced;

  /** For each chunk of the window, where cells end, and where lines do. */
  private final long[] cuts = new long[ByteMarks.CHUNKS];

  private final long[] ends = new long[ByteMarks.CHUNKS];
  private final int[] lines = new int[Batch.CAPACITY + 1];
  private int[] edges = new int[WINDOW_EDGES];
  private byte[] bytes = {};
  private int to;
  private int edgeCount;
  private int lineCount;
  private long gapBefore;
  private long endBefore;
  private boolean stoppedEarly;

  /** How many cells a line is expected to have, and whether all of the stretch have so many. */
  private int usualWidth = 1;

  private boolean isEven;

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
    int mostChunks = stoppedEarly ? CHUNKS_AFTER_STOP : ByteMarks.CHUNKS;
    edges[0] = from - 1;
    edgeCount = 1;
    lineCount = 0;
    gapBefore = 1;
    endBefore = 1;
    stoppedEarly = false;
    quotes.reset();
    // Runs one byte past the end, which counts as a line end.
    for (int at = from; at <= to && hasRoom(); mostChunks = ByteMarks.CHUNKS) {
      int first = bits.moveTo(at);
      int end = endOfRegular(first, cut(first, Math.min(bits.chunkCount(), first + mostChunks)));
      list(first, end);
      at = bits.startOf(end);
    }
    isEven = lineCount > 0 && listEvenLines();
    if (!isEven && lineCount > 0) {
      listAnyLines();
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
    return rows.take(bytes, edges, lines, lineCount, isEven, quotes.seen());
  }

  /** Where the selected line starts. */
  int start(int line) {
    return edges[lines[line]] + 1;
  }

  int end(int line) {
    return edges[lines[line + 1]];
  }

  private boolean hasRoom() {
    stoppedEarly |= lineCount == 0 && edgeCount > MAX_CELLS;
    return !stoppedEarly
        && lineCount < STRETCH_LINES
        && (edgeCount <= STRETCH_CELLS || lineCount == 0);
  }

  /** Finds the cuts in some chunks as if there were no quotes, and returns where it has enough. */
  private int cut(int first, int last) {
    long[] lineEnds = bits.lineEnds;
    long[] separators = bits.separators;
    long inGap = gapBefore;
    long inEnd = endBefore;
    int wanted = STRETCH_LINES - lineCount;
    int chunk = first;
    for (; chunk < last && wanted > 0; chunk++) {
      long breaks = lineEnds[chunk];
      long gaps = separators[chunk] | breaks;
      long firstBreaks = breaks & ~(breaks << 1 | inEnd);
      ends[chunk] = firstBreaks;
      cuts[chunk] = firstBreaks | (gaps & ~(spaced ? gaps << 1 | inGap : breaks));
      wanted -= Long.bitCount(firstBreaks);
      inGap = gaps >>> 63;
      inEnd = breaks >>> 63;
    }
    gapBefore = inGap;
    endBefore = inEnd;
    return chunk;
  }

  /** Follows the quotes, and drops the cuts from the first byte that needs the general way. */
  private int endOfRegular(int first, int last) {
    int end = last;
    if (bits.mayHoldQuotes() && (end = quotes.follow(bits, first, last, cuts)) < last) {
      stopAt(end++, quotes.irregular);
    }
    for (int chunk = first; bits.mayHoldWideSpaces() && chunk < end; chunk++) {
      long wide = bits.wideSpacesIn(chunk);
      if (wide != 0) {
        stopAt(chunk, wide);
        end = chunk + 1;
      }
    }
    return end;
  }

  private void stopAt(int chunk, long irregular) {
    cuts[chunk] &= Long.lowestOneBit(irregular) - 1;
    ends[chunk] &= cuts[chunk];
    stoppedEarly = true;
  }

  private void list(int first, int end) {
    if (edgeCount + WINDOW_EDGES > edges.length) {
      edges = Arrays.copyOf(edges, 2 * edgeCount + WINDOW_EDGES);
    }
    int fullest = 0;
    int found = 0;
    for (int chunk = first; chunk < end; chunk++) {
      fullest = Math.max(fullest, Long.bitCount(cuts[chunk]));
      found += Long.bitCount(ends[chunk]);
    }
    lineCount += found;
    edgeCount = ByteMarks.listAll(cuts, first, end, fullest, bits.startOf(first), edges, edgeCount);
  }

  /** False unless every line has the usual width: then each of the line ends is at a multiple. */
  private boolean listEvenLines() {
    if ((long) lineCount * usualWidth >= edgeCount) {
      return false;
    }
    int allEnd = 1;
    for (int line = 1, edge = usualWidth; line <= lineCount; line++, edge += usualWidth) {
      lines[line] = edge;
      allEnd &= endsLine(edges[edge]);
    }
    return allEnd != 0;
  }

  private void listAnyLines() {
    for (int line = 1, edge = 1; line <= lineCount; edge++) {
      lines[line] = edge;
      line += endsLine(edges[edge]);
    }
    usualWidth = lines[lineCount] - lines[lineCount - 1];
  }

  /** 1 or 0. */
  private int endsLine(int edge) {
    int last = bytes[edge] & 0xFF;
    return (((last ^ '\n') - 1) | ((last ^ '\r') - 1) | (to - 1 - edge)) >>> 31;
  }
}
