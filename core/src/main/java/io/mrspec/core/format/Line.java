package io.mrspec.core.format;

import io.mrspec.core.record.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The cells of one record, as ranges of bytes. It is reused for the next record.
 *
 * <p>Cell {@code i} lies between {@code edges[first + i]} and {@code edges[first + i + 1]}, less
 * both. It is trimmed and unquoted only when someone asks for it.
 */
public final class Line {
  /** What the cells' bytes may hold besides their text. */
  enum Quotes {
    /** A quote is text. */
    NONE,
    /** Quotes around a cell. */
    AROUND,
    /** Also doubled quotes inside. */
    DOUBLED
  }

  private final Bytes scratch = new Bytes(0);
  private byte[] bytes = {};
  private int[] edges = {};
  private Quotes quotes = Quotes.NONE;
  private int first;
  private int size;
  private int writtenSize;

  Line() {}

  /** The number of cells, less the empty ones past the table's last column. */
  public int size() {
    return size;
  }

  /**
   * Makes {@code into} the text of a cell, without quotes or white space around it. Eight bytes can
   * be read from any place in it.
   *
   * @param index from 0, and under {@link #size}
   */
  Bytes cell(int index, Bytes into) {
    int from = edges[first + index] + 1;
    int to = edges[first + index + 1];
    if (from < to && isPlain(bytes[from]) && isPlain(bytes[to - 1])) {
      return into.view(bytes, from, to);
    }
    return cleanCell(from, to, true, into);
  }

  /** The same, but white space inside quotes is kept. */
  Bytes exactCell(int index, Bytes into) {
    return cleanCell(edges[first + index] + 1, edges[first + index + 1], false, into);
  }

  /** Whether its first cell is in quotes, and not as one of all. */
  boolean hasQuotesOnlyFirst() {
    return startsWithQuote(0) && (size == 1 || !startsWithQuote(1));
  }

  boolean startsWithQuote(int index) {
    return bytes[edges[first + index] + 1] == '"';
  }

  /** The text of a cell, from 0. */
  public String text(int index) {
    return cell(index, scratch).toString();
  }

  /** The same without making a {@code String}. It is valid until the next call on this line. */
  public Bytes utf8(int index) {
    return cell(index, scratch);
  }

  public List<String> texts() {
    return IntStream.range(0, size).mapToObj(this::text).toList();
  }

  /** Drops the empty cells at the end, and says whether the line had any. */
  public boolean dropEmptyTail() {
    dropEmptyCellsPast(0);
    return size < writtenSize;
  }

  void dropEmptyCellsPast(int width) {
    while (size > width && isEmpty(size - 1)) {
      size--;
    }
  }

  boolean isEmpty(int index) {
    return cell(index, scratch).length() == 0;
  }

  /** The number of cells up to the last that is not empty. */
  int filledSize() {
    int filled = size;
    while (filled > 0 && isEmpty(filled - 1)) {
      filled--;
    }
    return filled;
  }

  boolean isBlank() {
    int from = edges[first] + 1;
    boolean startsPlainly = from < edges[first + 1] && isPlain(bytes[from]);
    return !startsPlainly && (isEmpty(0) ? filledSize() == 0 : isEndMark(from));
  }

  /** Sets where this and the following rows lie. */
  void place(byte[] bytes, int[] edges, Quotes quotes) {
    this.bytes = bytes;
    this.edges = edges;
    this.quotes = quotes;
  }

  void select(int first, int size) {
    this.first = first;
    this.size = size;
    this.writtenSize = size;
  }

  /** A row with the same cells, which stays as it is. */
  Line copy() {
    int start = edges[first] + 1;
    int end = edges[first + writtenSize];
    int[] moved = new int[writtenSize + 1];
    for (int edge = 0; edge <= writtenSize; edge++) {
      moved[edge] = edges[first + edge] - start;
    }
    Line copy = new Line();
    copy.place(Arrays.copyOfRange(bytes, start, end + Cells.PADDING), moved, quotes);
    copy.select(0, writtenSize);
    return copy;
  }

  /** Whether it is the Ctrl-Z with which programs from DOS end a file. */
  private boolean isEndMark(int from) {
    return size == 1 && bytes[from] == 0x1A && edges[first + 1] == from + 1;
  }

  /** Neither a quote nor any part of a white space character. */
  private static boolean isPlain(byte value) {
    return value > '"';
  }

  private Bytes cleanCell(int start, int end, boolean trimsInQuotes, Bytes into) {
    int from = Cells.trimmedStart(bytes, start, end);
    int to = Cells.trimmedEnd(bytes, from, end);
    if (quotes == Quotes.NONE || from == to || bytes[from] != '"') {
      return into.view(bytes, from, to);
    }
    from = trimsInQuotes ? Cells.trimmedStart(bytes, from + 1, to - 1) : from + 1;
    to = trimsInQuotes ? Cells.trimmedEnd(bytes, from, to - 1) : to - 1;
    return quotes == Quotes.DOUBLED ? undouble(from, to, into) : into.view(bytes, from, to);
  }

  private Bytes undouble(int from, int to, Bytes into) {
    byte[] target = into.clear().reserve(to - from + Cells.PADDING);
    int length = 0;
    for (int at = from; at < to; at++) {
      target[length++] = bytes[at];
      if (bytes[at] == '"') {
        at++;
      }
    }
    into.setLength(length);
    return into;
  }
}
