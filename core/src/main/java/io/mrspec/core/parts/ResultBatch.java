package io.mrspec.core.parts;

import static java.util.stream.Collectors.joining;

import io.mrspec.core.expression.Step;
import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.ResultRows;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.TupleColumns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** Gathers the rows that groups or joins give, works out the result's columns, and writes them. */
final class ResultBatch {
  /** Long rows are written before the batch is full. */
  static final int MOST_BYTES = 1 << 20;

  private final Batch batch;
  private final List<Column> inputs;
  private final Step step;
  private final ResultRows out;
  private final List<TupleColumns> tuples = new ArrayList<>();
  private final int[] rows = new int[Batch.CAPACITY];
  private Optional<BadInputException> failure = Optional.empty();
  private int size;
  private long bytes;

  /**
   * @param filled the columns that its owner fills
   * @param result of those and the computed ones
   */
  ResultBatch(
      TaskInputOutputContext<?, ?, ?, ?> task,
      List<Column> filled,
      Computation computation,
      List<Column> result) {
    batch =
        new Batch(
            Stream.concat(filled.stream(), computation.columns().stream()).toList(),
            Batch.CAPACITY);
    batch.clear(Batch.CAPACITY);
    inputs = computation.inputs();
    step = computation.bind(batch, this::fail);
    out = new ResultRows(task, batch, result);
  }

  Batch batch() {
    return batch;
  }

  /** Some of its columns, which are filled from tuples just before the rows are written. */
  TupleColumns tuplesOf(List<Column> columns) {
    tuples.add(new TupleColumns(batch, columns));
    return tuples.get(tuples.size() - 1);
  }

  /** The row to fill next, in which all values are missing. */
  int nextRow() {
    return size;
  }

  /** Takes that row, which holds about so many bytes. */
  void add(int rowBytes) throws IOException, InterruptedException {
    bytes += rowBytes;
    if (++size == Batch.CAPACITY || bytes > MOST_BYTES) {
      flush();
    }
  }

  /** Writes so many rows, which were filled all at once. */
  void write(int count) throws IOException, InterruptedException {
    size = count;
    flush();
  }

  void flush() throws IOException, InterruptedException {
    tuples.forEach(TupleColumns::read);
    Batch.number(0, size, rows);
    int count = step.apply(rows, size);
    if (failure.isPresent()) {
      throw failure.get();
    }
    out.write(rows, count);
    batch.clear(Batch.CAPACITY);
    size = 0;
    bytes = 0;
  }

  /** Such a row is made of several records, so there is none to set aside. */
  private void fail(int index, String reason) {
    Row row = new Row(batch);
    row.moveTo(index);
    String values =
        inputs.stream().map(column -> BadRecord.excerpt(row.text(column))).collect(joining(", "));
    failure =
        failure.or(
            () ->
                Optional.of(
                    new BadInputException(
                        reason + ", in a row of the result that is made from: " + values)));
  }
}
