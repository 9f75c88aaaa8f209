package io.mrspec.core.parts;

import io.mrspec.core.format.InputOptions;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.row.DeclaresSchema;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.row.Schema;
import io.mrspec.core.row.Tuple;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The mapper of aggregate. It writes each row's key, with the states of that row alone. */
public final class AggregateRows extends TableMapper<Tuple> implements DeclaresSchema, Stateless {
  record Settings(
      @Option("What makes a group: a list of expressions") Optional<String> by,
      @Option("What to work out for each group, as in count(*) as n, sum(qty * price)")
          Optional<String> values,
      @Option("A condition that rows must meet") Optional<String> where,
      @Option("A condition that groups must meet") Optional<String> having,
      InputOptions input) {}

  @Override
  public Schema declaredSchema(Configuration job) {
    return new AggregateJob(TableInput.read(job, 0)).schema();
  }

  @Override
  Common common(Configuration options) {
    Settings settings = Options.read(options, Settings.class);
    return new Common(
        settings.input(),
        settings.where(),
        Stream.of(settings.by(), settings.values(), settings.where(), settings.having())
            .map(text -> text.orElse(""))
            .toList());
  }

  @Override
  TableJob job(List<TableInput> inputs, int index) {
    Settings settings = inputs.get(index).options(Settings.class);
    if (settings.by().isEmpty() && settings.values().isEmpty()) {
      throw new IllegalArgumentException(
          "give 'by', 'values' or both, as in -p by=country -p 'values=count(*) as n'; the columns are "
              + inputs.get(index).columns());
    }
    requireShared(
        inputs,
        Settings.class,
        own -> List.of(own.by(), own.values(), own.having()),
        "'by', 'values' and 'having'");
    return new AggregateJob(inputs.get(index));
  }

  @Override
  void shape(TablePlanning planning, List<TableInput> inputs) {
    Settings settings = inputs.get(0).options(Settings.class);
    if (settings.having().isPresent()
        && !planning.hasPart(MRJobConfig.REDUCE_CLASS_ATTR, AggregatedRows.class)) {
      throw new IllegalArgumentException(
          "option 'having' is for the pipeline's own reducer; yours gets every group");
    }
    if (settings.by().isEmpty()) {
      // A second reducer would write a second total.
      planning.job().setInt(MRJobConfig.NUM_REDUCES, 1);
    }
    planning.groupByWholeKeys();
  }

  @Override
  RowReader.Sink sink(TableJob planned, Emitter<Tuple, Tuple> out) {
    AggregateJob job = (AggregateJob) planned;
    return shuffling(job.mapped(), job.mappedSchema(), out);
  }
}
