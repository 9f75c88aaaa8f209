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
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The mapper of sort. Each row becomes a key, and the shuffle does the sorting. */
public final class SortRows extends TableMapper<NullWritable> implements DeclaresSchema, Stateless {
  record Settings(
      @Option("What orders the rows: a list of expressions, each of which may end in desc")
          Optional<String> order,
      @Option("What makes a group of rows, which is ordered and limited by itself")
          Optional<String> per,
      @Option("How many rows to keep of each group, or of all") Optional<Long> limit,
      @Option(value = "The result's columns: a list of expressions", byDefault = "*")
          String columns,
      @Option("A condition that rows must meet") Optional<String> where,
      InputOptions input) {
    Settings {
      new FirstRows.Settings(limit);
    }
  }

  @Override
  public Schema declaredSchema(Configuration job) {
    return new SortJob(TableInput.read(job, 0)).schema();
  }

  @Override
  Common common(Configuration options) {
    Settings settings = Options.read(options, Settings.class);
    return new Common(
        settings.input(),
        settings.where(),
        List.of(
            settings.columns(),
            settings.where().orElse(""),
            settings.per().orElse(""),
            settings.order().orElse("")));
  }

  @Override
  TableJob job(List<TableInput> inputs, int index) {
    requireShared(
        inputs,
        Settings.class,
        own -> List.of(own.per(), own.order(), own.limit()),
        "'per', 'order' and 'limit'");
    return new SortJob(inputs.get(index));
  }

  @Override
  void shape(TablePlanning planning, List<TableInput> inputs) {
    Configuration job = planning.job();
    boolean isLimited = inputs.get(0).options(Settings.class).limit().isPresent();
    boolean hasOurReducer = planning.hasPart(MRJobConfig.REDUCE_CLASS_ATTR, SortedRows.class);
    if (isLimited && !hasOurReducer) {
      throw new IllegalArgumentException(
          "option 'limit' is for the pipeline's own reducer; yours gets every row, and can stop early");
    }
    if (hasOurReducer && !isLimited) {
      // Groups mean nothing then, so reducers can share a large one.
      planning.groupByWholeKeys();
    } else if (inputs.get(0).options(Settings.class).per().isEmpty()
        && !planning.hasReducerCount()) {
      job.setInt(MRJobConfig.NUM_REDUCES, 1);
    }
  }

  @Override
  RowReader.Sink sink(TableJob job, Emitter<Tuple, NullWritable> out) {
    return shuffling(job.mapped(), ((SortJob) job).mappedSchema(), out);
  }
}
