package io.mrspec.jobs.sort;

import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Writes the rows of each group as they come from the shuffle, up to a limit. It holds none. */
public final class FirstRows extends Reducer<SortKey, NullWritable, SortKey, NullWritable> {
  record Settings(
      @Option("How many rows to keep of each key (default: all)") Optional<Long> limit) {
    Settings {
      if (limit.isPresent() && limit.get() < 1) {
        throw new IllegalArgumentException("option 'limit' must be 1 or more, not " + limit.get());
      }
    }
  }

  private long limit;

  @Override
  protected void setup(Context context) {
    limit = Options.read(context.getConfiguration(), Settings.class).limit().orElse(Long.MAX_VALUE);
  }

  @Override
  protected void reduce(SortKey row, Iterable<NullWritable> group, Context context)
      throws IOException, InterruptedException {
    long left = limit;
    // Hadoop refills the key as the values are walked.
    for (NullWritable nothing : group) {
      context.write(row, nothing);
      if (--left == 0) {
        return;
      }
    }
  }
}
