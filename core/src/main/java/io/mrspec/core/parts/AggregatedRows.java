package io.mrspec.core.parts;

import io.mrspec.core.expression.AggregateCall;
import io.mrspec.core.input.BadInputException;
import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.row.Aggregation;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Tuple;
import io.mrspec.core.row.TupleColumns;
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
    Groups groups =
        new Groups(new AggregateJob(TableInput.read(context.getConfiguration(), 0)), context);
    boolean isEmpty = true;
    for (; context.nextKey(); isEmpty = false) {
      groups.add(context.getCurrentKey(), context.getValues());
    }
    if (isEmpty && groups.job.grouping.by().isEmpty()) {
      groups.add(new Tuple(), List.of());
    }
    groups.out.flush();
  }

  private static final class Groups {
    final AggregateJob job;
    final ResultBatch out;
    private final TupleColumns group;
    private final Aggregation states;
    private final Vector[] results;
    private final Numbers[] sums;
    private final Texts[] texts;

    Groups(AggregateJob job, Context context) {
      this.job = job;
      List<Column> calls = job.grouping.calls().stream().map(AggregateCall::result).toList();
      out =
          new ResultBatch(
              context,
              Stream.of(job.groupColumns(), calls, job.states).flatMap(List::stream).toList(),
              job.finishing,
              job.written);
      group = out.tuplesOf(job.groupColumns());
      states = new Aggregation(job.states, 1);
      results = out.batch().vectorsOf(job.states);
      texts = Stream.of(results).filter(Texts.class::isInstance).toArray(Texts[]::new);
      sums =
          job.grouping.calls().stream()
              .filter(
                  call ->
                      call.kind() == AggregateCall.Kind.SUM
                          && call.result().type() == Column.Type.NUMBER)
              .map(call -> out.batch().vectorOf(call.result()))
              .toArray(Numbers[]::new);
    }

    void add(Tuple key, Iterable<Tuple> values) throws IOException, InterruptedException {
      int row = out.nextRow();
      Bytes bytes = key.bytes();
      group.add(bytes, row);
      states.mergeAll(values);
      states.finish(results, row);
      for (Numbers sum : sums) {
        checkSize(sum, row);
      }
      int rowBytes = bytes.length();
      for (Texts text : texts) {
        rowBytes += text.to[row] - text.from[row];
      }
      out.add(rowBytes);
    }

    private static void checkSize(Numbers sums, int row) throws BadInputException {
      if (!sums.isMissing(row)
          && !Packed.isSmall(sums.packed()[row])
          && !Numbers.fits(sums.exact(row))) {
        throw new BadInputException(
            "a sum comes to "
                + sums.exact(row).toPlainString()
                + ", which is past the limit of "
                + Numbers.MOST_DIGITS
                + " digits; add up floats instead, as in sum(cast(x as float))");
      }
    }
  }
}
