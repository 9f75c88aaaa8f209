package io.mrspec.core.parts;

import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.SortBytesComparator;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.row.Tuple;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Tuples by their group, then by the next cell in a chosen direction, then by the rest. A tuple's
 * bytes hold the direction with which it was written, so that cell may have to be turned round.
 */
public final class ValueOrder extends SortBytesComparator implements Stateless {
  /** Marks a mapper that asks {@link #isDescending}, so that none of its keys needs turning. */
  public interface Applied {}

  /** A direction. */
  public enum Direction {
    ASC,
    DESC
  }

  /** The comparator's options. */
  public record Settings(
      @Option(value = "The order of each key's values", byDefault = "asc") Direction order) {}

  private boolean isDescending;

  public ValueOrder() {
    super(Tuple.class);
  }

  public static boolean isDescending(Configuration conf) {
    return Options.read(conf, Settings.class).order() == Direction.DESC;
  }

  /** Whether the keys of the configuration's mapper have this order by themselves. */
  public static boolean isApplied(Configuration conf) {
    return Applied.class.isAssignableFrom(conf.getClass(MRJobConfig.MAP_CLASS_ATTR, Object.class));
  }

  @Override
  public void setConf(Configuration conf) {
    super.setConf(conf);
    isDescending = isDescending(conf);
  }

  @Override
  public void sortBytes(byte[] key, int from, int to, Bytes out) {
    int start = OrderedKey.contentStart(key, from);
    int value = TupleBytes.groupEnd(key, start, to) + 1;
    if (value >= to || TupleBytes.sortsAs(isDescending, key[value])) {
      out.view(key, start, to);
    } else {
      TupleBytes.appendWithFirstTurned(key, value, to, out.clear().append(key, start, value));
    }
  }
}
