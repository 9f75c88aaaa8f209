package io.mrspec.jobs.weather;

import io.mrspec.core.record.AddsSums;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Adds up sums and counts. It takes no mean, since a mean of means would be wrong. */
public final class ReadingsCombiner extends Reducer<Text, Readings, Text, Readings>
    implements AddsSums {
  private final Readings total = new Readings();

  @Override
  protected void reduce(Text key, Iterable<Readings> parts, Context context)
      throws IOException, InterruptedException {
    total.setSumOf(parts);
    context.write(key, total);
  }
}
