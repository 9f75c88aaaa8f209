package io.mrspec.core.parts;

import io.mrspec.core.expression.Item;
import io.mrspec.core.expression.Scope;
import io.mrspec.core.format.InputOptions;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.ResultRows;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.row.Tuple;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;

/** The mapper of select, which has no reducer. */
public final class SelectRows extends TableMapper<NullWritable> implements Stateless {
  record Settings(
      @Option(value = "The result's columns: a list of expressions", byDefault = "*")
          String columns,
      @Option("A condition that rows must meet") Optional<String> where,
      InputOptions input) {}

  private record Job(Computation mapped, List<Column> written, List<Column> result)
      implements TableJob {}

  @Override
  Common common(Configuration options) {
    Settings settings = Options.read(options, Settings.class);
    return new Common(
        settings.input(),
        settings.where(),
        List.of(settings.columns(), settings.where().orElse("")));
  }

  @Override
  TableJob job(List<TableInput> inputs, int index) {
    Settings settings = inputs.get(index).options(Settings.class);
    Scope scope = inputs.get(index).scope();
    List<Item> items = TableJob.read("columns", () -> scope.items(settings.columns()));
    Computation mapped = new Computation("mapped");
    TableJob.where(scope.withAliases(items), settings.where()).ifPresent(mapped::require);
    return new Job(mapped, mapped.columnsOf(items), items.stream().map(Item::column).toList());
  }

  @Override
  RowReader.Sink sink(TableJob job, Emitter<Tuple, NullWritable> out) {
    Batch batch = new Batch(job.mapped().columns(), Batch.CAPACITY);
    return new ComputedRows(
        job.mapped(), batch, new ResultRows(taskContext(), batch, ((Job) job).written())::write);
  }
}
