package io.mrspec.jobs.sort;

import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.OrderedDecimals;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.SortBytesComparator;
import org.apache.hadoop.conf.Configuration;

/** Rows by key cells, then by value in either direction, then by their other cells. */
public final class ValueOrder extends SortBytesComparator {
  enum Direction {
    ASC,
    DESC
  }

  record Settings(
      @Option(value = "The order of each key's values", byDefault = "asc") Direction order) {}

  private boolean isDescending;

  public ValueOrder() {
    super(SortKey.class);
  }

  @Override
  public void setConf(Configuration conf) {
    super.setConf(conf);
    isDescending = isDescending(conf);
  }

  static boolean isDescending(Configuration conf) {
    return Options.read(conf, Settings.class).order() == Direction.DESC;
  }

  @Override
  public void sortBytes(byte[] key, int from, int to, Bytes out) {
    int start = OrderedKey.contentStart(key, from);
    if (isDescending) {
      copyWithValueFlipped(key, start, to, out);
    } else {
      out.view(key, start, to);
    }
  }

  private static void copyWithValueFlipped(byte[] key, int start, int to, Bytes out) {
    int value = SortKey.valueStart(key, start, to);
    int valueEnd = OrderedDecimals.end(key, value);
    out.clear().append(key, start, valueEnd).invertFrom(value - start).append(key, valueEnd, to);
  }
}
