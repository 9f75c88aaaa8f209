package io.mrspec.core.parts;

import io.mrspec.core.internal.batch.Spool;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.internal.batch.TupleReader;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.row.Tuple;
import io.mrspec.core.row.TupleColumns;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/** The reducer of join. A key's rows of the second input come first, and wait in a spool. */
public final class JoinedRows extends Reducer<Tuple, Tuple, Tuple, NullWritable>
    implements Stateless {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    JoinJob job = new JoinJob(TableMapper.inputsOf(context.getConfiguration()));
    try (Spool spool = new Spool()) {
      Joiner joiner = new Joiner(job, job.resultsOf(context), spool);
      while (context.nextKey()) {
        joiner.join(context.getCurrentKey().bytes(), context.getValues());
      }
      joiner.out.flush();
    }
  }

  private static final class Joiner {
    /** The turn is the key's last cell, and this is the last byte of a 0. */
    private static final byte SECOND_INPUT = 0;

    final ResultBatch out;
    private final JoinJob.Kind kind;
    private final Spool seconds;
    private final TupleColumns keyColumns;
    private final TupleColumns firstColumns;
    private final TupleColumns secondColumns;
    private final Bytes key = new Bytes();
    private final Bytes second = new Bytes(0);
    private final TupleReader cells = new TupleReader();

    Joiner(JoinJob job, ResultBatch out, Spool seconds) {
      this.out = out;
      this.seconds = seconds;
      kind = job.kind;
      keyColumns = out.tuplesOf(job.keyColumns);
      firstColumns = out.tuplesOf(job.first.targets);
      secondColumns = out.tuplesOf(job.second.targets);
    }

    /** Hadoop refills the key as the values are walked. */
    void join(Bytes whole, Iterable<Tuple> values) throws IOException, InterruptedException {
      key.clear()
          .append(
              whole.array(),
              whole.from(),
              TupleBytes.groupEnd(whole.array(), whole.from(), whole.to()));
      boolean joinsNothing = kind.keepsUnmatched(0) && lacksValue();
      boolean hasFirst = false;
      seconds.clear();
      for (Tuple value : values) {
        if (whole.byteAt(whole.length() - 1) != SECOND_INPUT) {
          hasFirst = true;
          joinFirst(value.bytes());
        } else if (joinsNothing) {
          write(null, value.bytes());
        } else if (kind.pairs() || seconds.isEmpty()) {
          seconds.add(value.bytes());
        }
      }
      if (!hasFirst && kind.keepsUnmatched(1)) {
        writePairs(null);
      }
    }

    private void joinFirst(Bytes first) throws IOException, InterruptedException {
      if (seconds.isEmpty() ? kind.keepsUnmatched(0) : kind == JoinJob.Kind.SEMI) {
        write(first, null);
      } else if (kind.pairs()) {
        writePairs(first);
      }
    }

    private void writePairs(@Nullable Bytes first) throws IOException, InterruptedException {
      for (seconds.rewind(); seconds.next(second); ) {
        write(first, second);
      }
    }

    private void write(@Nullable Bytes left, @Nullable Bytes right)
        throws IOException, InterruptedException {
      int row = out.nextRow();
      keyColumns.add(key, row);
      if (left != null) {
        firstColumns.add(left, row);
      }
      if (right != null) {
        secondColumns.add(right, row);
      }
      out.add(
          key.length() + (left == null ? 0 : left.length()) + (right == null ? 0 : right.length()));
    }

    private boolean lacksValue() {
      for (cells.start(key); cells.hasNext(); ) {
        if (cells.next() == TupleReader.Kind.MISSING) {
          return true;
        }
      }
      return false;
    }
  }
}
