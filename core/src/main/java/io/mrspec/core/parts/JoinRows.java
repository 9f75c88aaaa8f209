package io.mrspec.core.parts;

import io.mrspec.core.format.InputOptions;
import io.mrspec.core.format.Names;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.row.RowRecords;
import io.mrspec.core.row.Schema;
import io.mrspec.core.row.Tuple;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * The mapper of both inputs of join. It sends each row to the reducer of its key, the second
 * input's first. If one input is small, it joins rows itself, and the job has no reducers.
 */
public final class JoinRows extends TableMapper<Writable> implements Stateless {
  /** Orders a key's rows: 0 for the second input's, 1 for the first's. */
  static final Column TURN = Computation.hidden("turn", Column.Type.NUMBER);

  record Settings(
      @Option("The columns that must be equal: a, b or a = x, b = y, the first input's on the left")
          String on,
      @Option(value = "Which rows to keep", byDefault = "inner") JoinJob.Kind kind,
      @Option(value = "The result's columns: a list of expressions", byDefault = "*")
          String columns,
      @Option("A condition that joined rows must meet") Optional<String> where,
      InputOptions input) {}

  /** Kept for as long as the task runs, so that others can share it. */
  private @Nullable SmallInput small;

  @Override
  Common common(Configuration options) {
    Settings settings = Options.read(options, Settings.class);
    return new Common(
        settings.input(),
        settings.where(),
        List.of(settings.columns(), settings.on(), settings.where().orElse("")));
  }

  @Override
  OptionalInt inputCount() {
    return OptionalInt.of(2);
  }

  @Override
  TableJob job(List<TableInput> inputs, int index) {
    requireShared(
        inputs,
        Settings.class,
        own -> List.of(own.on(), own.kind(), own.columns(), own.where()),
        "'on', 'kind', 'columns' and 'where'");
    JoinJob job = new JoinJob(inputs);
    return index == 0 ? job.first : job.second;
  }

  @Override
  List<Column> testable(List<Column> folders, List<TableInput> before, Configuration options) {
    JoinJob.Kind kind = Options.read(options, Settings.class).kind();
    if (before.isEmpty()) {
      return kind == JoinJob.Kind.FULL ? List.of() : folders;
    }
    Set<String> taken = Names.folded(before.get(0).columns());
    return folders.stream()
        .filter(each -> kind == JoinJob.Kind.INNER && !taken.contains(Names.fold(each.name())))
        .toList();
  }

  @Override
  void shape(TablePlanning planning, List<TableInput> inputs) {
    if (!planning.hasPart(MRJobConfig.REDUCE_CLASS_ATTR, JoinedRows.class)) {
      throw new IllegalArgumentException(
          "a join's own reducer pairs the rows, so it can't be replaced; name yours in a job after it, such as one that uses sort");
    }
    if (SmallInput.choose(planning, inputs)) {
      Configuration job = planning.job();
      job.setInt(MRJobConfig.NUM_REDUCES, 0);
      job.set(MRJobConfig.MAP_OUTPUT_VALUE_CLASS, NullWritable.class.getName());
      Stream.of(
              MRJobConfig.PARTITIONER_CLASS_ATTR,
              MRJobConfig.GROUP_COMPARATOR_CLASS,
              MRJobConfig.REDUCE_CLASS_ATTR)
          .forEach(job::unset);
    }
  }

  @Override
  RowReader.Sink sink(TableJob planned, Emitter<Tuple, Writable> out)
      throws IOException, InterruptedException {
    JoinJob.Side side = (JoinJob.Side) planned;
    Configuration conf = taskContext().getConfiguration();
    OptionalInt smallIndex = SmallInput.indexIn(conf);
    if (smallIndex.isEmpty()) {
      return toReducers(side, out);
    }
    Batch batch = new Batch(side.mapped().columns(), Batch.CAPACITY);
    if (side.index == smallIndex.getAsInt()) {
      // Its own tasks only find its bad records, so that each is reported once.
      return new ComputedRows(side.mapped(), batch, (rows, count) -> {});
    }
    RowReader reader = readerOf(TableInput.read(conf, side.other().index), side.other());
    small = SmallInput.of(taskContext());
    HeldRows held = small.rows(side.other(), reader, conf);
    return new ComputedRows(
        side.mapped(), batch, new MapJoin(side, batch, held, side.join().resultsOf(taskContext())));
  }

  /** What the mapper of one input shuffles, under the names that joined rows have. */
  public static Schema schemaOf(Configuration job, int input) {
    JoinJob join = new JoinJob(inputsOf(job));
    List<Column> carried = (input == 0 ? join.first : join.second).targets;
    return Schema.by(join.keyColumns).thenBy(TURN).carrying(carried.toArray(Column[]::new));
  }

  /**
   * Leaves out the rows whose key lacks a value, which join nothing, and returns how many remain.
   */
  static int withKeys(Vector[] key, int[] rows, int count) {
    int left = count;
    for (Vector cells : key) {
      int kept = 0;
      for (int index = 0; index < left; index++) {
        rows[kept] = rows[index];
        kept += cells.isMissing(rows[index]) ? 0 : 1;
      }
      left = kept;
    }
    return left;
  }

  private RowReader.Sink toReducers(JoinJob.Side side, Emitter<Tuple, Writable> out) {
    Batch batch =
        new Batch(
            Stream.concat(side.mapped().columns().stream(), Stream.of(TURN)).toList(),
            Batch.CAPACITY);
    Schema schema = Schema.by(side.key).thenBy(TURN).carrying(side.carried.toArray(Column[]::new));
    RowRecords records = new RowRecords(schema, batch, taskContext());
    Vector[] key =
        batch.vectorsOf(side.join().kind.keepsUnmatched(side.index) ? List.of() : side.key);
    long[] turns = ((Numbers) batch.vectorOf(TURN)).packed();
    return new ComputedRows(
        side.mapped(),
        batch,
        (rows, count) -> {
          int kept = withKeys(key, rows, count);
          batch.gather(rows, kept);
          Arrays.fill(turns, 0, kept, Packed.of(1 - side.index, 0));
          records.write(kept, out);
        });
  }
}
