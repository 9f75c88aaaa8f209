package io.mrspec.core.output;

import io.mrspec.core.format.TableWriter;
import io.mrspec.core.internal.batch.TupleReader;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.ResultRows;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Passes batches on to a format's writer, and gathers tuples into batches for it. */
final class TableRecordWriter extends RecordWriter<Tuple, NullWritable>
    implements ResultRows.Taker {
  private static final int[] ALL_ROWS = Batch.allRows();
  private static final int MOST_GATHERED_BYTES = 1 << 20;

  private final ResultColumns result;
  private final TableWriter writer;
  private final TupleReader cells = new TupleReader();
  private Gathered gathered;
  private int count;
  private long bytes;

  @SuppressWarnings("ArrayRecordComponent") // it is never compared
  private record Gathered(List<Column> columns, Batch batch, Row row, Vector[] vectors) {
    static Gathered of(List<Column> columns) {
      Batch batch = new Batch(columns, Batch.CAPACITY);
      batch.clear(Batch.CAPACITY);
      return new Gathered(columns, batch, new Row(batch), batch.vectorsOf(columns));
    }
  }

  TableRecordWriter(ResultColumns result, TableWriter writer) {
    this.result = result;
    this.writer = writer;
    gathered = Gathered.of(result.columns());
  }

  @Override
  public void write(Tuple tuple, NullWritable nothing) throws IOException {
    if (!result.untyped().isEmpty()) {
      takeTypesOf(tuple);
    }
    gathered.row.moveTo(count);
    gathered.row.fill(tuple);
    bytes += tuple.bytes().length();
    if (++count == Batch.CAPACITY || bytes > MOST_GATHERED_BYTES) {
      flush();
    }
  }

  @Override
  public boolean takeRows(Vector[] vectors, int[] rows, int rowCount) throws IOException {
    if (result.arePlanned()) {
      flush();
      writer.write(result.columns(), vectors, rows, rowCount);
    }
    return result.arePlanned();
  }

  @Override
  public void close(TaskAttemptContext task) throws IOException {
    try (writer) {
      flush();
    }
    if (writer instanceof TextTableWriter text && text.neutralized() > 0) {
      task.getCounter("mrspec", TableOutputFormat.FORMULAS_NEUTRALIZED)
          .increment(text.neutralized());
    }
  }

  /** A column with no type of its own has that of its latest cell. */
  private void takeTypesOf(Tuple tuple) throws IOException {
    List<Column> changed = null;
    cells.start(tuple.bytes());
    for (int index = 0; index < gathered.columns.size() && cells.hasNext(); index++) {
      TupleReader.Kind kind = cells.next();
      Column column = gathered.columns.get(index);
      if (kind != TupleReader.Kind.MISSING
          && !kind.name().equals(column.type().name())
          && result.untyped().contains(column.name())) {
        changed = changed == null ? new ArrayList<>(gathered.columns) : changed;
        changed.set(index, Column.of(column.name(), Column.Type.valueOf(kind.name())));
      }
    }
    if (changed != null) {
      flush();
      gathered = Gathered.of(changed);
    }
  }

  private void flush() throws IOException {
    if (count > 0) {
      int full = count;
      count = 0;
      bytes = 0;
      writer.write(gathered.columns, gathered.vectors, ALL_ROWS, full);
      gathered.batch.clear(Batch.CAPACITY);
    }
  }
}
