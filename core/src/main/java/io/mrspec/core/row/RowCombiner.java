package io.mrspec.core.row;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Merges the states of a schema's aggregates. With this as a job's combiner, a map task does that
 * in a table, as rows arrive. Sums, counts, and the minima and maxima of anything but text are
 * their own states, so for those it can be the reducer too.
 */
public class RowCombiner<K, V extends Tuple> extends Reducer<K, V, K, V> {
  private @Nullable Merger merger;

  /** The same schema as the mapper's, which is asked unless this is overridden. */
  protected Schema schema(JobContext job) {
    return JobSchema.of(job.getConfiguration());
  }

  /** May fail the job by throwing. It sees each group in a reducer, but not each in a combiner. */
  protected void check(K key, V merged) throws IOException {}

  @Override
  public final void run(Context context) throws IOException, InterruptedException {
    super.run(context);
  }

  @Override
  protected final void reduce(K key, Iterable<V> states, Context context)
      throws IOException, InterruptedException {
    if (merger == null) {
      merger = new Merger(context);
    }
    for (Iterator<V> left = states.iterator(); left.hasNext(); ) {
      merger.aggregation.combine(left, merger.merged.bytes().clear());
      check(key, merger.merged);
      context.write(key, merger.merged);
    }
  }

  private final class Merger {
    final Aggregation aggregation;
    final V merged;

    @SuppressWarnings("unchecked") // the class of the values that it is given
    Merger(Context context) {
      Schema schema = schema(context);
      if (!schema.aggregates()) {
        throw new IllegalStateException("the schema has no aggregates to merge");
      }
      aggregation = new Aggregation(schema.values(), 1);
      String reducer = context.getConfiguration().get(MRJobConfig.REDUCE_CLASS_ATTR);
      if (aggregation.hasLists() && RowCombiner.this.getClass().getName().equals(reducer)) {
        throw new IllegalStateException(
            "a median, a distinct aggregate, and min or max of text need a RowReducer, such as write-rows");
      }
      merged = (V) ReflectionUtils.newInstance(context.getMapOutputValueClass(), null);
    }
  }
}
