package io.mrspec.core.parts;

import io.mrspec.core.record.RangePartitioner;
import io.mrspec.core.record.SortBytesComparator;
import io.mrspec.core.row.Tuple;
import java.util.Optional;

/** Sends all rows of a group to one reducer: the cells that order it must never split it. */
public final class KeyPartitioner<V> extends RangePartitioner<Tuple, V> {
  @Override
  protected Optional<SortBytesComparator> part() {
    return Optional.of(new KeyGrouping());
  }
}
