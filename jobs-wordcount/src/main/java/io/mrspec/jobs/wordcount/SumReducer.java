package io.mrspec.jobs.wordcount;

import io.mrspec.core.record.AddsSums;
import io.mrspec.core.record.Stateless;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Adds up the counts of each key, as a reducer or a combiner. */
public final class SumReducer<K> extends Reducer<K, LongWritable, K, LongWritable>
    implements AddsSums, Stateless {
  private final LongWritable total = new LongWritable();

  @Override
  protected void reduce(K key, Iterable<LongWritable> counts, Context context)
      throws IOException, InterruptedException {
    total.set(sum(counts));
    context.write(key, total);
  }

  static long sum(Iterable<LongWritable> counts) {
    long sum = 0;
    for (LongWritable count : counts) {
      sum = Math.addExact(sum, count.get());
    }
    return sum;
  }
}
