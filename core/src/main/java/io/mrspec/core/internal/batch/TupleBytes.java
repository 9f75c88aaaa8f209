package io.mrspec.core.internal.batch;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.OrderedDecimals;

/**
 * Writes cells as bytes whose unsigned order is that of the cells, from the left. A cell's first
 * byte says what it is, and no tag starts UTF-8 text.
 *
 * <pre>
 * tuple:      [cell] 01 [cell] 00 [cell] 01 [cell]     00 follows the cells of the group
 * text:       UTF-8, but a byte b up to CR is 02, b + 3; so the marks sort before any text
 * number:     {@link OrderedDecimals}, which start with 80 to BF
 * descending: C0, then the cell and a 01, with all bits flipped
 * date:       F5, then its day since 1970 as a number
 * timestamp:  F6, then its microsecond since 1970 as a number
 * boolean:    F7, then 0 or 1 as a number
 * float:      F8, then its 8 bytes with the sign flipped, or all of them if it is negative
 * scales:     F9, then a digit for each number that is written as it was read. It is no cell, and comes last
 * list:       FA, its length in 4 bytes, then a {@link ValueList}. It is never part of a key
 * no cell:    FE, the group of a key that has no such columns
 * missing:    FF, which sorts last in both directions
 * </pre>
 */
public final class TupleBytes {
  public static final byte END_OF_GROUP = 0;
  public static final byte NEXT_CELL = 1;
  public static final byte DATE = (byte) 0xF5;
  public static final byte TIMESTAMP = (byte) 0xF6;
  public static final byte BOOLEAN = (byte) 0xF7;
  public static final byte SCALES = (byte) 0xF9;
  public static final byte NO_CELL = (byte) 0xFE;
  public static final byte MISSING = (byte) 0xFF;

  static final byte ESCAPE = 2;
  static final byte FIRST_TEXT = 3;
  static final byte FLOAT = (byte) 0xF8;
  static final byte LIST = (byte) 0xFA;
  public static final byte DESCENDING = (byte) 0xC0;

  public static final int FIRST_UNESCAPED = '\r' + 1;

  private TupleBytes() {}

  public static void appendText(byte[] text, int from, int to, Bytes out) {
    if (EightBytes.firstBelow(FIRST_UNESCAPED, text, from, to) == to) {
      out.append(text, from, to);
    } else {
      appendEscaped(text, from, to, out);
    }
  }

  public static void appendFloat(double value, Bytes out) {
    if (Double.isNaN(value)) {
      out.append(MISSING);
    } else {
      // Adding zero makes -0.0 and 0.0 one key.
      appendBits(Double.doubleToRawLongBits(value + 0.0), out);
    }
  }

  /** Any 64 bits, as the float that has them. */
  public static void appendBits(long bits, Bytes out) {
    out.append(FLOAT).appendBigEndian(bits ^ (bits >> 63 | Long.MIN_VALUE), Long.BYTES);
  }

  static long readBits(byte[] bytes, int from) {
    long ordered = Long.reverseBytes(EightBytes.word(bytes, from + 1, from + 1 + Long.BYTES));
    return ordered ^ (~ordered >> 63 | Long.MIN_VALUE);
  }

  /** Whether a byte is the tag of a cell that goes on as a number. */
  static boolean tagsNumber(byte first) {
    return first >= DATE && first <= BOOLEAN;
  }

  /** Starts a cell that sorts the other way, and returns what {@link #endDescending} needs. */
  public static int startDescending(Bytes out) {
    return out.append(DESCENDING).to();
  }

  public static void endDescending(int start, Bytes out) {
    out.append(NEXT_CELL).invertFrom(start);
  }

  /** Starts a cell that is a list, and returns what {@link #endList} needs. */
  public static int startList(Bytes out) {
    return out.append(LIST).appendBigEndian(0, Integer.BYTES).to();
  }

  public static void endList(int start, Bytes out) {
    for (int index = 0, length = out.to() - start; index < Integer.BYTES; index++, length >>>= 8) {
      out.array()[start - 1 - index] = (byte) length;
    }
  }

  /** Whether a cell that starts with this byte sorts in a direction. */
  public static boolean sortsAs(boolean descending, byte first) {
    return first == MISSING || (first == DESCENDING) == descending;
  }

  /** Appends the cells in {@code [from, to)}, of which the first then sorts the other way. */
  public static void appendWithFirstTurned(byte[] cells, int from, int to, Bytes out) {
    int end;
    if (cells[from] == DESCENDING) {
      int start = out.to();
      out.append(cells, from + 1, to).invertFrom(start);
      out.setLength(cellEnd(out.array(), start, out.to()));
      end = from + out.to() - start + 2;
    } else {
      end = cellEnd(cells, from, to);
      int start = startDescending(out);
      endDescending(start, out.append(cells, from, end));
    }
    out.append(cells, end, to);
  }

  /** Where the cells of the group end, in a tuple that lies in {@code [from, to)}. */
  public static int groupEnd(byte[] bytes, int from, int to) {
    int end = cellEnd(bytes, from, to);
    while (end < to && bytes[end] != END_OF_GROUP) {
      end = cellEnd(bytes, end + 1, to);
    }
    return end;
  }

  /**
   * Where a cell ends that is a text with no escape; for any other, its start. A mark must stand at
   * the tuple's end, and a word must follow that.
   */
  public static int plainTextEnd(byte[] bytes, int from, int to) {
    if (from >= to || (bytes[from] < 0 && (bytes[from] <= DESCENDING || bytes[from] >= DATE))) {
      return from;
    }
    int end = from;
    long marks;
    while ((marks = EightBytes.marksFirstBelow(EightBytes.word(bytes, end), FIRST_TEXT)) == 0) {
      end += Long.BYTES;
    }
    end += EightBytes.firstMark(marks);
    return bytes[end] == ESCAPE ? from : end;
  }

  /** Where a cell ends that is not descending, as none of a group is. */
  static int cellEnd(byte[] bytes, int from, int to) {
    if (from < to && bytes[from] == FLOAT) {
      return from + 1 + Long.BYTES;
    }
    int start = from < to && tagsNumber(bytes[from]) ? from + 1 : from;
    return start < to && OrderedDecimals.startsNumber(bytes[start])
        ? OrderedDecimals.end(bytes, start)
        : EightBytes.firstBelow(ESCAPE, bytes, start, to);
  }

  private static void appendEscaped(byte[] text, int from, int to, Bytes out) {
    for (int at = from; at < to; at++) {
      int value = text[at] & 0xFF;
      if (value < FIRST_UNESCAPED) {
        out.append(ESCAPE).append(value + FIRST_TEXT);
      } else {
        out.append(value);
      }
    }
  }
}
