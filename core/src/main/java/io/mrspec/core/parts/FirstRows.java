package io.mrspec.core.parts;

import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.record.KeepsFirst;
import io.mrspec.core.record.Stateless;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Reducer;

/** Writes the rows of each group as they come from the shuffle, up to a limit. It holds none. */
public final class FirstRows<K, V> extends Reducer<K, V, K, V> implements KeepsFirst, Stateless {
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
  public long limit(Configuration conf) {
    return Options.read(conf, Settings.class).limit().orElse(Long.MAX_VALUE);
  }

  @Override
  protected void setup(Context context) {
    limit = limit(context.getConfiguration());
  }

  @Override
  protected void reduce(K key, Iterable<V> group, Context context)
      throws IOException, InterruptedException {
    long left = limit;
    // Hadoop refills the key as the values are walked.
    for (V value : group) {
      context.write(key, value);
      if (--left == 0) {
        return;
      }
    }
  }
}
