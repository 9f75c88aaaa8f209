package io.mrspec.core.parts;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.format.InputOptions;
import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.ColumnLists;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.row.RowRecords;
import io.mrspec.core.row.Schema;
import io.mrspec.core.row.Tuple;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** What the mappers of select, aggregate, sort and join share: reading rows of any format. */
public abstract class TableMapper<V> extends BlockMapper<Tuple, V> {
  private static final Pattern ALL_COLUMNS =
      Pattern.compile("(?i)(^|,)\\s*\\*\\s*(,|$|exclude\\b)");

  /**
   * The options that all have.
   *
   * @param expressions all that the user wrote, the list of columns first
   */
  record Common(InputOptions input, Optional<String> where, List<String> expressions) {
    boolean wantsAllColumns() {
      return ALL_COLUMNS.matcher(expressions.get(0).replaceAll("'[^']*'", "''")).find();
    }
  }

  private @Nullable RowReader reader;
  private RowReader.@Nullable Sink sink;
  private List<Column> wanted = List.of();

  TableMapper() {}

  abstract Common common(Configuration options);

  /** Types the expressions, for the mapper of one of the inputs. */
  abstract TableJob job(List<TableInput> inputs, int index);

  /** Changes the job's parts and reducers, now that its inputs are known. */
  void shape(TablePlanning planning, List<TableInput> inputs) {}

  /** The names under which {@code where} may test an input's folders, given the inputs before. */
  List<Column> testable(List<Column> folders, List<TableInput> before, Configuration options) {
    return folders;
  }

  /** How many inputs it needs, if that is fixed. */
  OptionalInt inputCount() {
    return OptionalInt.empty();
  }

  abstract RowReader.Sink sink(TableJob job, Emitter<Tuple, V> out)
      throws IOException, InterruptedException;

  @Override
  protected final void mapBlocks(TextInput input, Emitter<Tuple, V> out)
      throws IOException, InterruptedException {
    mapPart(input.part(), out);
  }

  @Override
  protected final void mapPart(FilePart part, Emitter<Tuple, V> out)
      throws IOException, InterruptedException {
    RowReader.Sink rows = start(out);
    requireNonNull(reader).read(part, rows);
  }

  @Override
  protected final void mapRecords(InputListener listener, Emitter<Tuple, V> out)
      throws IOException, InterruptedException {
    RowReader.Sink rows = start(out);
    if (reader == null) {
      RetypedRows.read(taskContext(), listener, wanted, rows);
    } else {
      super.mapRecords(listener, out);
    }
  }

  /** A reader of the columns that a job uses. */
  final RowReader readerOf(TableInput input, TableJob job) {
    boolean wantsAll = job.givesColumns() && common(input.options()).wantsAllColumns();
    return input.survey().orElseThrow().reader(job.mapped().inputs(), wantsAll);
  }

  /** A reducer goes by the first input's options, so those that it needs must be every input's. */
  static <R extends Record> void requireShared(
      List<TableInput> inputs, Class<R> type, Function<R, List<?>> options, String names) {
    if (inputs.stream().map(input -> options.apply(input.options(type))).distinct().count() > 1) {
      throw new IllegalArgumentException(names + " belong in the job's 'with', not in an input's");
    }
  }

  static List<TableInput> inputsOf(Configuration job) {
    return IntStream.range(0, job.getInt(TablePlanning.INPUT_COUNT, 1))
        .mapToObj(index -> TableInput.read(job, index))
        .toList();
  }

  /** A sink that gives the shuffle a record for each row. */
  final RowReader.Sink shuffling(Computation computation, Schema schema, Emitter<Tuple, V> out) {
    Batch batch = new Batch(computation.columns(), Batch.CAPACITY);
    RowRecords records = new RowRecords(schema, batch, taskContext());
    return new ComputedRows(
        computation,
        batch,
        (rows, count) -> {
          batch.gather(rows, count);
          records.write(count, out);
        });
  }

  private RowReader.Sink start(Emitter<Tuple, V> out) throws IOException, InterruptedException {
    if (sink == null) {
      Configuration conf = taskContext().getConfiguration();
      int index = conf.getInt(ColumnLists.INPUT_OF_TASK, 0);
      List<TableInput> inputs = inputsOf(conf);
      TableJob job = job(inputs, index);
      reader = inputs.get(index).survey().isPresent() ? readerOf(inputs.get(index), job) : null;
      wanted = job.mapped().inputs();
      sink = sink(job, out);
    }
    return sink;
  }
}
