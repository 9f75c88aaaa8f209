package io.mrspec.core.output;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.CellPrinter;
import io.mrspec.core.row.Column;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints rows as lines of CSV or TSV. */
final class DelimitedLines implements TextTableWriter.LinePrinter {
  private final Vector[] vectors;
  private final CellPrinter[] printers;

  /** The columns whose texts, in this batch, can all be copied as they are. */
  private final @Nullable Texts[] plain;

  private final TextCells cells;
  private final Bytes header = new Bytes();
  private final Bytes text = new Bytes(0);

  DelimitedLines(List<Column> columns, Vector[] vectors, TextCells cells) {
    this.vectors = vectors;
    this.cells = cells;
    plain = new Texts[vectors.length];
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

  /** A column at a time, so that waits for texts that lie all over the heap overlap. */
  @Override
  public void prepare(int[] rows, int count) {
    for (int index = 0; index < vectors.length; index++) {
      plain[index] =
          vectors.length > 1
                  && vectors[index] instanceof Texts texts
                  && cells.arePlain(texts, rows, count)
              ? texts
              : null;
    }
  }

  @Override
  public void print(int row, Bytes out) {
    int start = out.to();
    for (int index = 0; index < vectors.length; index++) {
      Texts copied = plain[index];
      if (copied != null) {
        out.append(copied.bytes(), copied.from[row], copied.to[row]);
      } else if (!(vectors[index] instanceof Texts texts)) {
        printers[index].print(row, out);
      } else if (texts.get(row, text).length() > 0 || !texts.isMissing(row)) {
        printText(out);
      }
      out.append(cells.separator());
    }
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

  private void printText(Bytes out) {
    if (vectors.length == 1) {
      cells.printTelling(text, false, out);
    } else {
      cells.print(text, out);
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
