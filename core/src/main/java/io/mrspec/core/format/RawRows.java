package io.mrspec.core.format;

import io.mrspec.core.input.WhiteSpace;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Batch;
import java.util.Arrays;
import java.util.function.Predicate;

/**
 * A stretch of lines for a {@link CellReader}, which reads it a column at a time. Each method fills
 * arrays with an element for each row, and {@linkplain #leave leaves} the rows that it can't read.
 * A row that has been left reads as empty texts and missing numbers.
 */
final class RawRows {
  private final int width;
  private final byte separator;
  private final boolean spaced;
  private final int[] firstCells = new int[Batch.CAPACITY];
  private final boolean[] left = new boolean[Batch.CAPACITY];
  private final RawNumbers numbers = new RawNumbers(this);
  private final Bytes cell = new Bytes(0);
  private byte[] bytes = {};
  private int[] edges = {};
  private boolean hasQuotes;
  private boolean hasDoubledQuotes;
  private int size;
  private int leftCount;

  RawRows(int width, Separator separator) {
    this.width = width;
    this.separator = (byte) separator.character();
    this.spaced = separator.isWhiteSpace();
  }

  int size() {
    return size;
  }

  /** The number of cells in a row. Those with more or fewer are left. */
  int width() {
    return width;
  }

  /** The array that holds the cells. {@link Cells#PADDING} bytes can be read after each. */
  byte[] bytes() {
    return bytes;
  }

  boolean has(Place place) {
    return Math.abs(place.number()) <= width;
  }

  /** Finds the text of a cell in each row, without quotes or white space. It may be empty. */
  void texts(Place place, int[] from, int[] to) {
    findCells(place.indexAmong(width), hasQuotes, from, to);
    for (int row = 0; row < size; row++) {
      if (from[row] < to[row] && (bytes[from[row]] <= '"' || bytes[to[row] - 1] <= '"')) {
        trim(row, from, to);
      }
    }
    leaveDoubledQuotes(from, to);
  }

  /** The same, but white space inside quotes is kept. */
  void exactTexts(Place place, int[] from, int[] to) {
    findCells(place.indexAmong(width), hasQuotes, from, to);
    for (int row = 0; row < size; row++) {
      if (from[row] < to[row]
          && (bytes[from[row]] <= '"' || bytes[to[row] - 1] <= '"')
          && !(hasQuotes && from[row] > 0 && bytes[from[row] - 1] == '"')) {
        trim(row, from, to);
      }
    }
    leaveDoubledQuotes(from, to);
  }

  /** The same, but nothing is trimmed: for a reader that refuses a quote. */
  void cells(Place place, boolean dropsQuotes, int[] from, int[] to) {
    findCells(place.indexAmong(width), hasQuotes && dropsQuotes, from, to);
  }

  /** Leaves the rows that may hold nothing but separators, quotes and white space. */
  void leaveBlank() {
    for (int row = 0; row < size; row++) {
      int first = bytes[edges[firstCells[row]] + 1];
      if ((first <= '"' || first == separator) && mayBeBlank(row)) {
        leave(row);
      }
    }
  }

  RawNumbers numbers() {
    return numbers;
  }

  /** Leaves a row to be read the general way. */
  void leave(int row) {
    leftCount += left[row] ? 0 : 1;
    left[row] = true;
  }

  /** Leaves the rows in which these texts are empty. */
  void leaveEmpty(int[] from, int[] to) {
    for (int row = 0; row < size; row++) {
      if (from[row] == to[row]) {
        leave(row);
      }
    }
  }

  void leaveUnless(Predicate<Bytes> test, int[] from, int[] to) {
    for (int row = 0; row < size; row++) {
      if (!test.test(cell.view(bytes, from[row], to[row]))) {
        leave(row);
      }
    }
  }

  void leaveAll() {
    Arrays.fill(left, 0, size, true);
    leftCount = size;
  }

  boolean isLeft(int row) {
    return left[row];
  }

  int leftCount() {
    return leftCount;
  }

  /** The first row from this one on that is left, or the size. */
  int nextLeft(int start) {
    int row = leftCount == 0 ? size : start;
    while (row < size && !left[row]) {
      row++;
    }
    return row;
  }

  /** Takes the lists of a {@link CellIndex}. False if all rows are left. */
  boolean take(
      byte[] text, int[] cellEdges, int[] lines, int count, boolean isEven, Line.Quotes quotes) {
    bytes = text;
    edges = cellEdges;
    size = count;
    hasQuotes = quotes != Line.Quotes.NONE;
    hasDoubledQuotes = quotes == Line.Quotes.DOUBLED;
    if (leftCount > 0) {
      Arrays.fill(left, false);
      leftCount = 0;
    }
    System.arraycopy(lines, 0, firstCells, 0, count);
    if (!isEven || spaced || lines[1] != width) {
      leaveIrregular(lines);
    }
    return leftCount < size;
  }

  private void leaveIrregular(int[] lines) {
    for (int row = 0; row < size; row++) {
      int last = lines[row + 1];
      // After white space at a line's end, the last cell is none.
      if (last - lines[row] != width || (spaced && (bytes[edges[last] - 1] & 0xFF) <= ' ')) {
        leave(row);
        // Any cells will do that surely exist, so that no loop has to ask which rows are irregular.
        firstCells[row] = 0;
      }
    }
  }

  private void findCells(int index, boolean dropsQuotes, int[] from, int[] to) {
    copyEdges(edges, firstCells, index, size, from, to);
    if (index == 0 && bytes[from[size - 1]] == '\n') {
      skipLineFeeds(from);
    }
    if (dropsQuotes) {
      dropQuotes(from, to);
    }
    for (int row = 0; (row = nextLeft(row)) < size; row++) {
      to[row] = from[row];
    }
  }

  private static void copyEdges(
      int[] edges, int[] firstCells, int index, int count, int[] from, int[] to) {
    for (int row = 0; row < count; row++) {
      int edge = firstCells[row] + index;
      from[row] = edges[edge] + 1;
      to[row] = edges[edge + 1];
    }
  }

  /** The LF of a CRLF would be trimmed as white space, but one row at a time. */
  private void skipLineFeeds(int[] from) {
    for (int row = 0; row < size; row++) {
      from[row] += bytes[from[row]] == '\n' ? 1 : 0;
    }
  }

  private void dropQuotes(int[] from, int[] to) {
    for (int row = 0; row < size; row++) {
      if (from[row] < to[row] && bytes[from[row]] == '"') {
        from[row]++;
        to[row]--;
      }
    }
  }

  private void leaveDoubledQuotes(int[] from, int[] to) {
    for (int row = 0; hasDoubledQuotes && row < size; row++) {
      for (int at = from[row]; at < to[row]; at++) {
        if (bytes[at] == '"') {
          leave(row);
        }
      }
    }
  }

  private boolean mayBeBlank(int row) {
    int end = left[row] ? 0 : edges[firstCells[row] + width];
    for (int at = edges[firstCells[row]] + 1; at < end; at++) {
      boolean isText =
          bytes[at] >= 0
              ? bytes[at] > '"' && bytes[at] != separator
              : (bytes[at] & 0xC0) == 0xC0 && WhiteSpace.lengthAt(bytes, at) == 0;
      if (isText) {
        return false;
      }
    }
    return true;
  }

  /** Drops the white space around a row's cell, and leaves the row if a quote then starts it. */
  void trim(int row, int[] from, int[] to) {
    from[row] = Cells.trimmedStart(bytes, from[row], to[row]);
    to[row] = Cells.trimmedEnd(bytes, from[row], to[row]);
    if (from[row] < to[row] && bytes[from[row]] == '"') {
      leave(row);
    }
  }
}
