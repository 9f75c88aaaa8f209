package io.mrspec.launcher.run;

import io.mrspec.core.format.InputOptions;
import io.mrspec.core.format.TableOptions;
import io.mrspec.core.output.TableOutputFormat;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.source.AnyFormat;
import io.mrspec.core.source.Survey;
import io.mrspec.launcher.plan.PlannedJob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads a result of rows back as text, whatever its format. */
public final class WrittenRows implements RowReader.Sink {
  private final List<Column> columns;
  private final Batch batch;
  private final int most;
  private final List<List<String>> rows = new ArrayList<>();

  private WrittenRows(List<Column> columns, int most) {
    this.columns = columns;
    this.most = most;
    batch = new Batch(columns, Batch.CAPACITY);
  }

  /** The columns' names, and then at most so many rows. It reads no further. */
  public static List<List<String>> read(
      PlannedJob job, List<Path> files, Configuration conf, int most)
      throws IOException, InterruptedException {
    List<String> names = TableOutputFormat.columnNames(job.conf());
    WrittenRows sink = new WrittenRows(names.stream().map(Column::text).toList(), most);
    try {
      for (Path file : files) {
        Survey.readAll(AnyFormat.of(optionsFor(file), sink.columns), List.of(file), conf, sink);
      }
    } catch (Enough e) {
      // A reader has no other way to be stopped.
    }
    sink.rows.add(0, names);
    return sink.rows;
  }

  /** Nothing is left to a guess. */
  private static InputOptions optionsFor(Path file) {
    String name = file.getName();
    if (!name.contains(".csv") && !name.contains(".tsv")) {
      return InputOptions.DEFAULTS;
    }
    TableOptions table =
        new TableOptions(Optional.of(name.contains(".tsv") ? "tab" : ","), 0, Optional.empty());
    return new InputOptions(table, List.of("first"), Optional.empty(), List.of(), List.of());
  }

  @Override
  public Batch batch() {
    return batch;
  }

  @Override
  public void take(int start, int end, RowReader.Origin origin) throws InterruptedException {
    Row row = new Row(batch);
    for (int index = start; index < end; index++) {
      row.moveTo(index);
      rows.add(columns.stream().map(row::text).toList());
      if (rows.size() == most) {
        throw new Enough();
      }
    }
  }

  @Override
  public void endBatch() {}

  private static final class Enough extends InterruptedException {}
}
