package io.mrspec.core.parquet;

import io.mrspec.core.format.CellParser;
import io.mrspec.core.format.FileFormat;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.CellPrinter;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Fills batches with a range of a file's rows. A bad record's line is its row's number. */
final class PartReader implements RowReader.Origin {
  private final FilePart part;
  private final RowReader.Sink sink;
  private final List<Wanted> columns = new ArrayList<>();
  private final List<Bytes> missingMarks;
  private final Bytes cell = new Bytes();

  /** Why some of the batch's rows are bad. */
  private final TreeMap<Integer, String> faults = new TreeMap<>();

  /** The number in the file, from 0, of the batch's first row. */
  private long next;

  /**
   * A column that is read.
   *
   * @param read where the file's values go: the batch's own vector, unless that has another type
   * @param parser in that case, what takes them there by way of their text
   */
  private record Wanted(
      Column inFile,
      ColumnCursor cursor,
      ColumnCursor.Faults faults,
      Vector read,
      CellPrinter printer,
      @Nullable CellParser parser,
      Vector target) {}

  PartReader(
      FilePart part,
      PageSource source,
      Map<Column, FileField> fields,
      FileFormat.Request request,
      RowReader.Sink sink) {
    this.part = part;
    this.sink = sink;
    missingMarks =
        request.options().missing().stream().map(mark -> new Bytes().append(mark)).toList();
    for (Map.Entry<Column, FileField> field : fields.entrySet()) {
      Column inFile = field.getValue().column();
      Column wanted = field.getKey();
      Vector target = sink.batch().vectorOf(wanted);
      boolean isSame = wanted.type() == inFile.type();
      Vector read = isSame ? target : inFile.type().newVector(Batch.CAPACITY);
      columns.add(
          new Wanted(
              inFile,
              field.getValue().open(source),
              (row, reason) -> faults.putIfAbsent(row, inFile.name() + " " + reason),
              read,
              new CellPrinter(inFile, read),
              isSame ? null : CellParser.withPoint(wanted, request),
              target));
    }
  }

  /** Reads the rows {@code [start, end)}. */
  void read(List<RowGroup> groups, long start, long end) throws IOException, InterruptedException {
    next = start;
    long groupEnd = 0;
    for (RowGroup group : groups) {
      groupEnd += group.num_rows;
      long stop = Math.min(end, groupEnd);
      if (next < stop) {
        start(group, next - (groupEnd - group.num_rows));
      }
      while (next < stop) {
        int count = fill((int) Math.min(Batch.CAPACITY, stop - next));
        pass(count);
        next += count;
        if (!part.advance(count, (float) (next - start) / (end - start))) {
          return;
        }
      }
    }
  }

  @Override
  public void reject(int row, BadRowException refusal) throws IOException {
    Bytes text = new Bytes();
    for (Wanted column : columns) {
      text.append(text.length() == 0 ? "" : ", ").append(column.inFile.name()).append('=');
      column.printer.print(row, text);
    }
    part.listener()
        .reject(
            new BadRecord(part.file().name(), next + row + 1, refusal.reason(), text.toString()));
  }

  private void start(RowGroup group, long row) throws IOException {
    for (Wanted column : columns) {
      try {
        column.cursor.start(group, row);
      } catch (IOException | RuntimeException e) {
        throw unreadable(column, e);
      }
    }
  }

  /** Returns how many rows it has filled: no more than every column has left in its page. */
  private int fill(int most) throws IOException {
    int count = most;
    int index = 0;
    try {
      for (; index < columns.size(); index++) {
        count = Math.min(count, columns.get(index).cursor.available());
      }
      sink.batch().clear(count);
      for (index = 0; index < columns.size(); index++) {
        fill(columns.get(index), count);
      }
      return count;
    } catch (IOException | RuntimeException e) {
      throw unreadable(columns.get(index), e);
    }
  }

  private void fill(Wanted column, int count) throws IOException {
    CellParser parser = column.parser;
    if (parser != null) {
      column.read.clear(count);
    }
    column.cursor.read(column.read, count, column.faults);
    for (int row = 0; (parser != null || !missingMarks.isEmpty()) && row < count; row++) {
      column.printer.print(row, cell.clear());
      try {
        if (parser != null) {
          parser.parse(cell, column.target, row);
        } else if (missingMarks.stream().anyMatch(cell::sameAs)) {
          column.target.setMissing(row);
        }
      } catch (BadRowException e) {
        faults.putIfAbsent(row, e.reason());
      }
    }
  }

  private void pass(int count) throws IOException, InterruptedException {
    int done = 0;
    for (Map.Entry<Integer, String> fault; (fault = faults.pollFirstEntry()) != null; ) {
      sink.take(done, fault.getKey(), this);
      reject(fault.getKey(), new BadRowException(fault.getValue()));
      done = fault.getKey() + 1;
    }
    sink.take(done, count, this);
    sink.endBatch();
  }

  private IOException unreadable(Wanted column, Exception fault) throws IOException {
    String place = ", in the column '" + column.inFile.name() + "' from row " + (next + 1);
    return ParquetFormat.unreadable(part.file(), place, fault);
  }
}
