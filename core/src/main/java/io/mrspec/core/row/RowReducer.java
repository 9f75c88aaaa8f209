package io.mrspec.core.row;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/**
 * A reducer of what a {@link RowMapper} wrote.
 *
 * @param <K> the class of its own keys, such as {@link Tuple}
 * @param <V> the class of its own values, such as {@code NullWritable}
 */
public abstract class RowReducer<K, V> extends Reducer<Object, Object, K, V> {
  private @Nullable ReducedRows rows;

  /** The same schema as the mapper's, which is asked unless this is overridden. */
  protected Schema schema(JobContext job) {
    return JobSchema.of(job.getConfiguration());
  }

  /**
   * Names the cells of the {@link Tuple}s that it writes. Its result is then a table, which has a
   * header and can go to any format or to another table job. It is asked before the run.
   */
  public List<Column> columns(JobContext job) {
    return List.of();
  }

  /**
   * Takes the rows of one group, in order, with the {@linkplain Schema#columns schema's columns}.
   * They can be walked once. With aggregates there is one row, which holds their results. Write
   * only on the thread that calls this.
   */
  protected abstract void reduceRows(Iterable<Row> rows, Context context)
      throws IOException, InterruptedException;

  @Override
  protected final void reduce(Object key, Iterable<Object> values, Context context)
      throws IOException, InterruptedException {
    if (rows == null) {
      Schema schema = schema(context);
      if (schema.key().size() > schema.groupSize()
          && context.getConfiguration().get(MRJobConfig.GROUP_COMPARATOR_CLASS) == null) {
        throw new IllegalStateException(
            "the schema orders each group with thenBy, so the job needs 'grouping: same-key'");
      }
      rows = new ReducedRows(schema);
    }
    reduceRows(rows.of(key, values), context);
  }
}
