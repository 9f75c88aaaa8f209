package io.mrspec.core.parts;

import io.mrspec.core.row.Column;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.RowReducer;
import io.mrspec.core.row.Tuple;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.JobContext;

/** Writes all the columns of each row. */
public final class WriteRows extends RowReducer<Tuple, NullWritable> {
  private final Tuple line = new Tuple();

  @Override
  public List<Column> columns(JobContext job) {
    return schema(job).columns();
  }

  @Override
  protected void reduceRows(Iterable<Row> rows, Context context)
      throws IOException, InterruptedException {
    for (Row row : rows) {
      context.write(line.set(row), NullWritable.get());
    }
  }
}
