package io.mrspec.core.internal.batch;

import static io.mrspec.core.internal.batch.TupleBytes.ESCAPE;
import static io.mrspec.core.internal.batch.TupleBytes.FIRST_TEXT;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.OrderedDecimals;
import io.mrspec.core.record.Printable;
import org.apache.hadoop.io.WritableComparator;

/** Walks the cells of what {@link TupleBytes} wrote. */
public final class TupleReader {
  /** What a cell holds. */
  public enum Kind {
    /** In {@link #text}. */
    TEXT,
    /** In {@link #number}. */
    NUMBER,
    /** In {@link #number}, as its day since 1970. */
    DATE,
    /** In {@link #number}, as its microsecond since 1970. */
    TIMESTAMP,
    /** In {@link #number}, as 0 or 1. */
    BOOLEAN,
    /** In {@link #bits}, which {@link #real} reads. */
    FLOAT,
    /** In {@link #text}, as a {@link ValueList}. */
    LIST,
    MISSING
  }

  public final Bytes text = new Bytes(0);
  public final Decimal number = new Decimal();
  public long bits;

  private final Bytes flipped = new Bytes(0);
  private byte[] bytes = {};
  private boolean wasEscaped;
  private int at;
  private int to;

  /** Goes to the first cell. No bytes at all are one empty text. */
  public TupleReader start(Bytes tuple) {
    // Storing a reference costs a write barrier, and the array seldom changes.
    if (bytes != tuple.array()) {
      bytes = tuple.array();
    }
    to = tuple.to();
    at = tuple.from();
    if (at < to && bytes[at] == TupleBytes.NO_CELL) {
      at += 2;
    }
    return this;
  }

  /** Goes to a cell of the same tuple, whose start {@link #place} has given. */
  public TupleReader moveTo(int place) {
    at = place;
    return this;
  }

  public int place() {
    return at;
  }

  public boolean hasNext() {
    return at == to || (at < to && bytes[at] != TupleBytes.SCALES);
  }

  public double real() {
    return Double.longBitsToDouble(bits);
  }

  /** After the last cell: the scale of one of the numbers that are written as they were read. */
  public int scale(int index) {
    return at + 1 + index < to ? bytes[at + 1 + index] - '0' : 0;
  }

  public Kind next() {
    if (at == to || bytes[at] != TupleBytes.DESCENDING) {
      return read(bytes, at, to);
    }
    int start = at + 1;
    flipped.clear().append(bytes, start, to).invertFrom(0);
    Kind kind = read(flipped.array(), 0, flipped.length());
    at += start + 1;
    return kind;
  }

  /** Prints the text just read. One with no escape holds no tab or line break to look for. */
  public void printText(Bytes line) {
    if (wasEscaped || (text.length() > 0 && text.byteAt(0) == '"')) {
      Printable.printCell(text, line);
    } else {
      line.append(text);
    }
  }

  /**
   * Appends the cells up to the end of the group or the tuple, each after a {@link
   * TupleBytes#NEXT_CELL}.
   *
   * @param startsThere whether the next cell is the first of the tuple, or the first past the group
   */
  public void copyCells(boolean startsThere, Bytes out) {
    for (boolean isFirst = startsThere;
        hasNext() && (isFirst || bytes[at - 1] == TupleBytes.NEXT_CELL);
        isFirst = false) {
      int start = at;
      next();
      out.append(TupleBytes.NEXT_CELL).append(bytes, start, at - 1);
    }
  }

  /** Leaves {@link #at} past the cell's end and the mark that follows it. */
  private Kind read(byte[] cells, int from, int end) {
    byte first = from < end ? cells[from] : 0;
    if (OrderedDecimals.startsNumber(first)) {
      at = OrderedDecimals.read(cells, from, number) + 1;
      return Kind.NUMBER;
    }
    if (TupleBytes.tagsNumber(first)) {
      at = OrderedDecimals.read(cells, from + 1, number) + 1;
      return first == TupleBytes.DATE
          ? Kind.DATE
          : first == TupleBytes.TIMESTAMP ? Kind.TIMESTAMP : Kind.BOOLEAN;
    }
    if (first == TupleBytes.FLOAT) {
      bits = TupleBytes.readBits(cells, from);
      at = from + Long.BYTES + 2;
      return Kind.FLOAT;
    }
    if (first == TupleBytes.MISSING) {
      at = from + 2;
      return Kind.MISSING;
    }
    if (first == TupleBytes.LIST) {
      int start = from + 1 + Integer.BYTES;
      at = text.view(cells, start, start + WritableComparator.readInt(cells, from + 1)).to() + 1;
      return Kind.LIST;
    }
    at = EightBytes.firstBelow(FIRST_TEXT, cells, from, end) + 1;
    wasEscaped = at <= end && cells[at - 1] == ESCAPE;
    if (wasEscaped) {
      return readEscaped(cells, from, end);
    }
    text.view(cells, from, at - 1);
    return Kind.TEXT;
  }

  private Kind readEscaped(byte[] cells, int from, int end) {
    at = EightBytes.firstBelow(ESCAPE, cells, from, end) + 1;
    text.clear();
    for (int next = from; next < at - 1; next++) {
      text.append(cells[next] == ESCAPE ? cells[++next] - FIRST_TEXT : cells[next]);
    }
    return Kind.TEXT;
  }
}
