package io.mrspec.core.parts;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.KeepsFirst;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.row.Tuple;
import io.mrspec.core.row.TupleColumns;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** The reducer of sort, which turns keys back into rows, up to the limit of each group. */
public final class SortedRows extends Reducer<Tuple, NullWritable, Tuple, NullWritable>
    implements KeepsFirst, Stateless {
  @Override
  public long limit(Configuration conf) {
    return TableInput.read(conf, 0).options(SortRows.Settings.class).limit().orElse(Long.MAX_VALUE);
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    SortJob job = new SortJob(TableInput.read(context.getConfiguration(), 0));
    ResultBatch out =
        new ResultBatch(context, job.shuffled(), new Computation("result"), job.result());
    TupleColumns rows = out.tuplesOf(job.shuffled());
    long limit = limit(context.getConfiguration());
    while (context.nextKey()) {
      writeGroup(context, limit, rows, out);
    }
    out.flush();
  }

  private static void writeGroup(Context context, long limit, TupleColumns columns, ResultBatch out)
      throws IOException, InterruptedException {
    Iterator<NullWritable> rows = context.getValues().iterator();
    for (long left = limit; left > 0 && rows.hasNext(); left--) {
      // Hadoop refills the key as the values are walked.
      rows.next();
      Bytes key = context.getCurrentKey().bytes();
      columns.add(key, out.nextRow());
      out.add(key.length());
    }
  }
}
