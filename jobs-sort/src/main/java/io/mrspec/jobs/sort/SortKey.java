package io.mrspec.jobs.sort;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Decimal;
import io.mrspec.core.record.EightBytes;
import io.mrspec.core.record.OrderedDecimals;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.Printable;
import io.mrspec.core.table.Cells;

/**
 * A whole row as a composite key, in bytes that sort by key cells, value, then other cells.
 *
 * <pre>
 * [key cell] 01 [key cell] 00 [value] 01 [other cell] 01 [other cell]
 * </pre>
 *
 * Numbers are {@link OrderedDecimals}. Text is UTF-8, except that a byte {@code b} up to CR becomes
 * {@code 02, b + 3}. So the marks sort before any text, and a cell that needs quotes is easy to
 * see.
 */
public final class SortKey extends OrderedKey implements Printable {
  private static final int END_OF_KEY = 0;
  private static final int NEXT_CELL = 1;
  private static final int ESCAPE = 2;
  private static final int FIRST_TEXT = 3;
  private static final int FIRST_UNESCAPED = '\r' + 1;

  private final Decimal number = new Decimal();

  /** Where the key cells end, and the value starts, in content that starts at {@code from}. */
  static int valueStart(byte[] bytes, int from, int to) {
    int at = from;
    do {
      boolean isNumber = OrderedDecimals.startsNumber(bytes[at]);
      at = isNumber ? OrderedDecimals.end(bytes, at) : firstBelow(ESCAPE, bytes, at, to);
    } while (bytes[at++] != END_OF_KEY);
    return at;
  }

  void appendText(Bytes cell) {
    appendText(cell.array(), cell.from(), cell.to());
  }

  void appendText(byte[] cell, int from, int to) {
    if (firstBelow(FIRST_UNESCAPED, cell, from, to) == to) {
      bytes().append(cell, from, to);
    } else {
      appendEscaped(cell, from, to);
    }
  }

  void appendNumber(Decimal value) {
    OrderedDecimals.append(value, bytes());
  }

  void nextCell() {
    bytes().append(NEXT_CELL);
  }

  void endKey() {
    bytes().append(END_OF_KEY);
  }

  @Override
  public void print(Bytes line) {
    byte[] bytes = bytes().array();
    int to = bytes().to();
    int at = bytes().from();
    do {
      boolean isNumber = OrderedDecimals.startsNumber(bytes[at]);
      at = isNumber ? printNumber(bytes, at, line) : printText(bytes, at, to, line);
      line.append('\t');
    } while (bytes[at++] != END_OF_KEY);
    at = printNumber(bytes, at, line);
    while (at < to) {
      at = printText(bytes, at + 1, to, line.append('\t'));
    }
  }

  @Override
  public String toString() {
    return bytes().length() == 0 ? "" : Printable.text(this);
  }

  /** The index of the first byte in {@code [from, to)} under a limit, or {@code to}. */
  private static int firstBelow(int limit, byte[] bytes, int from, int to) {
    int at = from;
    // Two words at a time, since whether a short text ends in the first is hard to predict.
    for (; at < to && at <= bytes.length - 2 * Long.BYTES; at += 2 * Long.BYTES) {
      int first = EightBytes.firstMark(EightBytes.marksBelow(EightBytes.word(bytes, at), limit));
      int second =
          EightBytes.firstMark(
              EightBytes.marksBelow(EightBytes.word(bytes, at + Long.BYTES), limit));
      int found = at + first + (second & -(first >>> 3));
      if (Math.min(found, to) < at + 2 * Long.BYTES) {
        return Math.min(found, to);
      }
    }
    while (at < to && (bytes[at] & 0xFF) >= limit) {
      at++;
    }
    return at;
  }

  private void appendEscaped(byte[] cell, int from, int to) {
    for (int at = from; at < to; at++) {
      int value = cell[at] & 0xFF;
      if (value < FIRST_UNESCAPED) {
        bytes().append(ESCAPE).append(value + FIRST_TEXT);
      } else {
        bytes().append(value);
      }
    }
  }

  private int printNumber(byte[] bytes, int from, Bytes line) {
    int end = OrderedDecimals.read(bytes, from, number);
    number.print(line);
    return end;
  }

  private static int printText(byte[] bytes, int from, int to, Bytes line) {
    int end = firstBelow(FIRST_TEXT, bytes, from, to);
    if ((end < to && bytes[end] == ESCAPE) || (from < end && bytes[from] == '"')) {
      return printEscaped(bytes, from, to, line);
    }
    line.append(bytes, from, end);
    return end;
  }

  private static int printEscaped(byte[] bytes, int from, int to, Bytes line) {
    int end = firstBelow(ESCAPE, bytes, from, to);
    Bytes cell = new Bytes(end - from);
    for (int at = from; at < end; at++) {
      cell.append(bytes[at] == ESCAPE ? bytes[++at] - FIRST_TEXT : bytes[at]);
    }
    Cells.print(cell, line);
    return end;
  }
}
