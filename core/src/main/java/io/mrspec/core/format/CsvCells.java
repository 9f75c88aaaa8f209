package io.mrspec.core.format;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import java.util.Arrays;

/** Collects the cells that FastCSV finds in one record, laid out as a {@link Line} wants them. */
final class CsvCells extends CsvCallbackHandler<CsvCells> {
  /** A byte that UTF-8 never holds, and so can mark the edges of white space. */
  static final char GAP = 0xFF;

  private final boolean spaced;
  private final Bytes text = new Bytes();
  private int[] edges = {-1, 0};
  private int count;
  private boolean hasStrayQuote;

  CsvCells(boolean spaced) {
    this.spaced = spaced;
  }

  void placeIn(Line row) {
    if (count >= CellIndex.MAX_CELLS) {
      throw new BadRowException("the line has over a million cells; is this a table?");
    }
    if (hasStrayQuote) {
      throw new BadRowException("unusual white space stands before an opening quote; remove it");
    }
    if (count == 0) {
      endCell();
    }
    row.place(text.reserve(Cells.PADDING), edges, Line.Quotes.AROUND);
    row.select(0, count);
  }

  @Override
  protected void beginRecord(long line) {
    text.clear();
    count = 0;
    hasStrayQuote = false;
  }

  @Override
  protected void addField(char[] chars, int from, int length, boolean quoted) {
    int start = text.length();
    int end = start;
    byte[] bytes = text.reserve(length + Cells.PADDING);
    bytes[end] = '"';
    end += quoted ? 1 : 0;
    for (int at = from; at < from + length; at++) {
      if (chars[at] != GAP) {
        bytes[end++] = (byte) chars[at];
      }
    }
    int first = Cells.trimmedStart(bytes, start, end);
    hasStrayQuote |= !quoted && first < end && bytes[first] == '"';
    boolean isGap = spaced && !quoted && first == end;
    if (!isGap && count < CellIndex.MAX_CELLS) {
      bytes[end] = '"';
      text.setLength(end + (quoted ? 1 : 0));
      endCell();
    }
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return count;
  }

  @Override
  protected void setComment(char[] chars, int from, int length) {}

  @Override
  protected void setEmpty() {}

  @Override
  protected CsvCells buildRecord() {
    return this;
  }

  private void endCell() {
    if (++count == edges.length) {
      edges = Arrays.copyOf(edges, 2 * count);
    }
    edges[count] = text.length();
    text.append(',');
  }
}
