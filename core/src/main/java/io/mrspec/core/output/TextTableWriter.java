package io.mrspec.core.output;

import io.mrspec.core.format.TableWriter;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.output.TableOutputFormat.Format;
import io.mrspec.core.output.TableOutputFormat.Settings;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a line for each row, in blocks. */
final class TextTableWriter implements TableWriter {
  private static final int BLOCK_BYTES = 1 << 17;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  /** Prints the rows of certain vectors. */
  interface LinePrinter {
    /** Appends many rows at once, unless they may be long or it has no quicker way. */
    default boolean printAll(int[] rows, int count, Bytes out) {
      return false;
    }

    /** Appends a row, with its line end. */
    void print(int row, Bytes out);
  }

  private final OutputStream out;
  private final Format format;
  private final boolean hasByteOrderMark;
  private final TextCells cells;
  private final Bytes block = new Bytes();
  private Vector @Nullable [] printed;
  private @Nullable LinePrinter lines;

  TextTableWriter(OutputStream out, Format format, Settings settings) {
    this.out = out;
    this.hasByteOrderMark = settings.bom();
    this.format = format;
    cells = new TextCells(format == Format.TSV ? '\t' : ',', settings.formulas());
  }

  /** Every part of a folder has the same header, whose formulas are to be counted once. */
  void writeHeader(List<Column> columns, boolean isCounted) {
    if (format != Format.JSONL) {
      if (hasByteOrderMark) {
        block.append(BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
      }
      DelimitedLines.printHeader(columns, isCounted ? cells : cells.uncounted(), block);
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // the very array
  public void write(List<Column> columns, Vector[] vectors, int[] rows, int count)
      throws IOException {
    if (lines == null || printed != vectors) {
      printed = vectors;
      lines =
          format == Format.JSONL
              ? new JsonLines(columns, vectors)
              : new DelimitedLines(columns, vectors, cells);
    }
    LinePrinter printer = lines;
    if (printer.printAll(rows, count, block)) {
      flushIfFull();
      return;
    }
    for (int index = 0; index < count; index++) {
      printer.print(rows[index], block);
      flushIfFull();
    }
  }

  long neutralized() {
    return cells.neutralized();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }

  private void flushIfFull() throws IOException {
    if (block.length() >= BLOCK_BYTES) {
      flush();
    }
  }

  private void flush() throws IOException {
    out.write(block.array(), 0, block.length());
    block.clear();
  }
}
