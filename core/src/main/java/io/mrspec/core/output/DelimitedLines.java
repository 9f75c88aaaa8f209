package io.mrspec.core.output;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.CellPrinter;
import io.mrspec.core.row.Column;
import java.util.List;

/** Prints rows as lines of CSV or TSV. */
final class DelimitedLines implements TextTableWriter.LinePrinter {
  private final Vector[] vectors;
  private final CellPrinter[] printers;
  private final TextCells cells;
  private final Bytes text = new Bytes(0);

  DelimitedLines(List<Column> columns, Vector[] vectors, TextCells cells) {
    this.vectors = vectors;
    this.cells = cells;
    printers = new CellPrinter[vectors.length];
    for (int index = 0; index < vectors.length; index++) {
      printers[index] = new CellPrinter(columns.get(index), vectors[index]);
    }
  }

  static void printHeader(List<Column> columns, TextCells cells, Bytes out) {
    for (Column column : columns) {
      cells.print(new Bytes().append(column.name()), out);
      out.append(cells.separator());
    }
    out.array()[out.to() - 1] = '\n';
  }

  @Override
  public void print(int row, Bytes out) {
    int start = out.to();
    for (int index = 0; index < vectors.length; index++) {
      if (!(vectors[index] instanceof Texts texts)) {
        printers[index].print(row, out);
      } else if (texts.get(row, text).length() > 0 || !texts.isMissing(row)) {
        cells.print(text, out);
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
  }
}
