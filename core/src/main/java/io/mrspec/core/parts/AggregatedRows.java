package io.mrspec.core.parts;

import io.mrspec.core.expression.AggregateCall;
import io.mrspec.core.expression.Exact;
import io.mrspec.core.input.BadInputException;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.row.Aggregation;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Tuple;
import io.mrspec.core.row.TupleLayout;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** The reducer of aggregate. It merges each group's states, and works out its values. */
public final class AggregatedRows extends Reducer<Tuple, Tuple, Tuple, NullWritable>
    implements Stateless {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    try (Groups groups =
        new Groups(new AggregateJob(TableInput.read(context.getConfiguration(), 0)), context)) {
      boolean isEmpty = true;
      for (; context.nextKey(); isEmpty = false) {
        groups.add(context.getCurrentKey(), context.getValues());
      }
      if (isEmpty && groups.job.grouping.by().isEmpty()) {
        groups.add(new Tuple(), List.of());
      }
      groups.out.flush();
    }
  }

  private static final class Groups implements Closeable {
    final AggregateJob job;
    final ResultBatch out;
    private final TupleLayout group;
    private final Aggregation states;
    private final Vector[] results;
    private final Numbers[] sums;
    private final OrderedValues ordered;
    private final Bytes cells = new Bytes(0);

    Groups(AggregateJob job, Context context) {
      this.job = job;
      List<Column> calls = job.grouping.calls().stream().map(AggregateCall::result).toList();
      out =
          new ResultBatch(
              context,
              Stream.of(job.groupColumns(), calls, job.states).flatMap(List::stream).toList(),
              job.finishing,
              job.written);
      group = TupleLayout.of(out.batch(), job.groupColumns());
      states = new Aggregation(job.states, 1);
      results = out.batch().vectorsOf(job.states);
      ordered = new OrderedValues(job, states, out.batch());
      sums =
          job.grouping.calls().stream()
              .filter(
                  call ->
                      call.kind() == AggregateCall.Kind.SUM
                          && call.result().type() == Column.Type.NUMBER)
              .map(call -> out.batch().vectorOf(call.result()))
              .toArray(Numbers[]::new);
    }

    /** Hadoop refills the key as the values are walked. */
    void add(Tuple key, Iterable<Tuple> values) throws IOException, InterruptedException {
      int row = out.nextRow();
      Bytes bytes = key.bytes();
      if (job.ordered.isEmpty()) {
        group.read(bytes, row);
        states.mergeAll(values);
      } else {
        int groupLength =
            TupleBytes.groupEnd(bytes.array(), bytes.from(), bytes.to()) - bytes.from();
        group.read(cells.view(bytes.array(), bytes.from(), bytes.from() + groupLength), row);
        states.clear(1);
        for (Tuple value : values) {
          states.merge(value);
          ordered.add(cells.view(bytes.array(), bytes.from() + groupLength + 1, bytes.to()));
        }
        ordered.finish(row);
      }
      states.finish(results, row);
      for (Numbers sum : sums) {
        checkSize(sum, row);
      }
      out.add(bytes.length());
    }

    @Override
    public void close() throws IOException {
      ordered.close();
    }

    private static void checkSize(Numbers sums, int row) throws BadInputException {
      if (!sums.isMissing(row)
          && !Packed.isSmall(sums.packed()[row])
          && !Exact.fits(sums.exact(row))) {
        throw new BadInputException(
            "a sum comes to "
                + sums.exact(row).toPlainString()
                + ", which is past the limit of "
                + Exact.MOST_DIGITS
                + " digits; add up floats instead, as in sum(cast(x as float))");
      }
    }
  }
}
