package io.mrspec.core.output;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.CellPrinter;
import io.mrspec.core.row.Column;
import java.util.List;
import java.util.stream.Stream;

/**
 * Prints rows as lines of CSV or TSV. Short rows are printed a column at a time, each into a
 * stretch of one array that is wide enough for any, and are then moved together.
 */
final class DelimitedLines implements TextTableWriter.LinePrinter {
  private static final int MAX_WIDTH = 1 << 11;

  /** What a word that is stored, and an append, may overwrite past a cell's end. */
  private static final int SLACK = 40;

  private final Vector[] vectors;
  private final CellPrinter[] printers;
  private final TextCells cells;
  private final Bytes header = new Bytes();
  private final Bytes text = new Bytes(0);
  private final Bytes stretches = new Bytes(0);
  private final int[] ends = new int[Batch.CAPACITY];
  private final int[] left = new int[Batch.CAPACITY];

  DelimitedLines(List<Column> columns, Vector[] vectors, TextCells cells) {
    this.vectors = vectors;
    this.cells = cells;
    printers = new CellPrinter[vectors.length];
    for (int index = 0; index < vectors.length; index++) {
      printers[index] = new CellPrinter(columns.get(index), vectors[index]);
    }
    if (Stream.of(vectors).allMatch(Texts.class::isInstance)) {
      printHeader(columns, cells.uncounted(), header);
    }
  }

  static void printHeader(List<Column> columns, TextCells cells, Bytes out) {
    for (Column column : columns) {
      // Above cells that hold spaces too, a sole name with one would pass for two.
      boolean isSpaced =
          columns.size() == 1
              && column.name().contains(" ")
              && (column.type() == Column.Type.TEXT || column.type() == Column.Type.TIMESTAMP);
      cells.printTelling(new Bytes().append(column.name()), isSpaced, out);
      out.append(cells.separator());
    }
    out.array()[out.to() - 1] = '\n';
  }

  @Override
  public boolean printAll(int[] rows, int count, Bytes out) {
    int width =
        vectors.length == 1 && vectors[0] instanceof Texts ? MAX_WIDTH + 1 : widthOf(rows, count);
    if (width > MAX_WIDTH) {
      return false;
    }
    byte[] lines = stretches.clear().reserve((count + 1) * width + MAX_WIDTH);
    for (int index = 0; index < count; index++) {
      ends[index] = index * width;
    }
    for (int column = 0; column < vectors.length; column++) {
      printColumn(column, rows, count, lines);
    }
    for (int index = 0; (index = joinUsual(lines, width, index, count, out)) < count; index++) {
      endLine(out.to(), out.append(lines, index * width, ends[index]));
    }
    return true;
  }

  @Override
  public void print(int row, Bytes out) {
    int start = out.to();
    for (int column = 0; column < vectors.length; column++) {
      printCell(column, row, out);
    }
    endLine(start, out);
  }

  private int widthOf(int[] rows, int count) {
    int rowCount = 0;
    for (int index = 0; index < count; index++) {
      rowCount = Math.max(rowCount, rows[index] + 1);
    }
    long width = SLACK;
    for (int column = 0; column < vectors.length; column++) {
      width +=
          vectors[column] instanceof Texts texts
              ? TextCells.mostBytes(texts.lengthBound(rowCount, Long.BYTES)) + 1
              : printers[column].mostBytes() + 1;
    }
    return (int) Math.min(width, MAX_WIDTH + 1);
  }

  private void printColumn(int column, int[] rows, int count, byte[] lines) {
    byte separator = (byte) cells.separator();
    int leftCount =
        vectors[column] instanceof Texts texts
            ? cells.putPlain(texts, rows, count, lines, ends, left)
            : printers[column].putShort(rows, count, separator, lines, ends, left);
    for (int next = 0; next < leftCount; next++) {
      int index = left[next];
      stretches.setLength(ends[index]);
      printCell(column, rows[index], stretches);
      ends[index] = stretches.to();
    }
  }

  /** Appends lines up to the first that may be blank or like the header, and returns that one. */
  private int joinUsual(byte[] lines, int width, int start, int count, Bytes out) {
    byte[] target = out.reserve((count - start) * width);
    int end = out.to();
    int index = start;
    for (; index < count; index++) {
      int length = ends[index] - index * width;
      if (length == vectors.length || length == header.length()) {
        break;
      }
      System.arraycopy(lines, index * width, target, end, length);
      end += length;
      target[end - 1] = '\n';
    }
    out.setLength(end);
    return index;
  }

  private void printCell(int column, int row, Bytes out) {
    if (!(vectors[column] instanceof Texts texts)) {
      printers[column].print(row, out);
    } else if (!texts.isMissing(row) && vectors.length == 1) {
      cells.printTelling(texts.get(row, text), false, out);
    } else if (!texts.isMissing(row)) {
      cells.print(texts.get(row, text), out);
    }
    out.append(cells.separator());
  }

  /** Makes a line of cells, each of which has a separator after it. */
  private void endLine(int start, Bytes out) {
    if (out.to() - start == vectors.length) {
      // Readers pass over a line that is blank, or has nothing but separators.
      out.append(cells.separator()).append(cells.separator());
      out.array()[start] = '"';
      out.array()[start + 1] = '"';
    }
    out.array()[out.to() - 1] = '\n';
    if (out.to() - start == header.length()
        && (out.byteAt(start) | ' ') == (header.byteAt(0) | ' ')) {
      quoteIfLikeHeader(start, out);
    }
  }

  /** A header that recurs is no record, so a record that reads like it must look different. */
  private void quoteIfLikeHeader(int start, Bytes out) {
    String line = text.view(out.array(), start, out.to()).toString();
    if (line.equalsIgnoreCase(header.toString()) && !line.startsWith("\"")) {
      int end = line.indexOf(vectors.length == 1 ? '\n' : cells.separator());
      out.setLength(start);
      out.append('"').append(line.substring(0, end)).append('"').append(line.substring(end));
    }
  }
}
