package io.mrspec.jobs.wordcount;

import io.mrspec.core.record.RangePartitioner;
import io.mrspec.core.record.SortBytesComparator;
import java.util.Optional;
import org.apache.hadoop.io.Text;

/** Sends all words with one initial to one reducer, which then sees that whole group. */
public final class InitialPartitioner<V> extends RangePartitioner<Text, V> {
  @Override
  protected Optional<SortBytesComparator> part() {
    return Optional.of(new InitialGrouping());
  }
}
