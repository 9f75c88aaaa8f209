package io.mrspec.core.parts;

import io.mrspec.core.format.CellParser;
import io.mrspec.core.format.FileFormat;
import io.mrspec.core.format.InputOptions;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.HandedRows;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.mapreduce.MapContext;

/**
 * Another job's rows, where this job has given a type to a column that {@link Column#isUntyped}.
 * Its texts are read as a file's cells would be.
 */
final class RetypedRows implements RowReader.Sink {
  private record Retyped(Texts texts, CellParser parser, Vector values) {}

  private final RowReader.Sink sink;
  private final Batch handed;
  private final List<Column> unchanged = new ArrayList<>();
  private final List<Retyped> retyped = new ArrayList<>();
  private final int[] all = Batch.allRows();
  private final Bytes text = new Bytes(0);

  private RetypedRows(List<Column> asHanded, List<Column> wanted, RowReader.Sink sink) {
    this.sink = sink;
    handed = new Batch(asHanded, Batch.CAPACITY);
    FileFormat.Request request = new FileFormat.Request(wanted, InputOptions.DEFAULTS);
    for (int index = 0; index < wanted.size(); index++) {
      Column column = wanted.get(index);
      if (column.type() == asHanded.get(index).type()) {
        unchanged.add(column);
      } else {
        Texts texts = (Texts) handed.vectorOf(asHanded.get(index));
        retyped.add(
            new Retyped(texts, CellParser.of(column, request), sink.batch().vectorOf(column)));
      }
    }
  }

  /** As {@link HandedRows#read}. */
  static void read(
      MapContext<?, ?, ?, ?> task, InputListener listener, List<Column> wanted, RowReader.Sink sink)
      throws IOException, InterruptedException {
    Set<String> untyped =
        HandedRows.columnsOf(task.getConfiguration()).orElseThrow().stream()
            .filter(Column::isUntyped)
            .map(Column::name)
            .collect(Collectors.toSet());
    List<Column> asHanded =
        wanted.stream()
            .map(each -> untyped.contains(each.name()) ? Column.text(each.name()) : each)
            .toList();
    HandedRows.read(
        task,
        listener,
        asHanded,
        untyped.isEmpty() ? sink : new RetypedRows(asHanded, wanted, sink));
  }

  @Override
  public Batch batch() {
    return handed;
  }

  /** Handed rows come a whole batch at a time. */
  @Override
  public void take(int start, int end, RowReader.Origin origin)
      throws IOException, InterruptedException {
    sink.batch().clear(end);
    for (Column column : unchanged) {
      sink.batch().vectorOf(column).gather(handed.vectorOf(column), all, end);
    }
    int from = start;
    for (int row = start; row < end; row++) {
      try {
        parse(row);
      } catch (BadRowException e) {
        sink.take(from, row, origin);
        origin.reject(row, e);
        from = row + 1;
      }
    }
    sink.take(from, end, origin);
  }

  @Override
  public void endBatch() throws IOException, InterruptedException {
    sink.endBatch();
  }

  private void parse(int row) {
    for (Retyped column : retyped) {
      if (!column.texts.isMissing(row)) {
        column.parser.parse(column.texts.get(row, text), column.values, row);
      }
    }
  }
}
