package io.mrspec.jobs.sort;

import io.mrspec.core.record.RangePartitioner;
import io.mrspec.core.record.SortBytesComparator;
import java.util.Optional;

/** Sends all rows with the same key cells to one reducer: the value must never split a group. */
public final class KeyPartitioner<V> extends RangePartitioner<SortKey, V> {
  @Override
  protected Optional<SortBytesComparator> part() {
    return Optional.of(new KeyGrouping());
  }
}
