package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.RangePartitioner;
import java.io.IOException;
import org.apache.hadoop.mapreduce.Partitioner;
import org.jspecify.annotations.Nullable;

/**
 * Says which reducer gets a record. Ranges that follow the sort are cut from the sorted records by
 * search. Any other partitioner is asked about each record.
 */
final class Partitions {
  private final int count;
  private final @Nullable RangePartitioner<?, ?> ranges;
  private final @Nullable Partitioner<Object, Object> asked;

  /** With no partitioner, there must be one reducer. */
  @SuppressWarnings("unchecked") // the plan has checked the partitioner's types
  Partitions(@Nullable Partitioner<?, ?> partitioner, int count) {
    this.count = count;
    ranges =
        partitioner instanceof RangePartitioner<?, ?> range && range.followsSort() ? range : null;
    asked = ranges == null ? (Partitioner<Object, Object>) partitioner : null;
  }

  int count() {
    return count;
  }

  boolean areAskedFor() {
    return asked != null;
  }

  /** How many of the bytes of {@link #ask}'s answers can differ. */
  int answerBytes() {
    return asked == null ? 0 : (Integer.SIZE + 7 - Integer.numberOfLeadingZeros(count - 1)) / 8;
  }

  /** The partitioner's answer, or 0 if it is not asked about each record. */
  int ask(Object key, Object value) throws IOException {
    int partition = asked == null ? 0 : asked.getPartition(key, value, count);
    if (asked != null && (partition < 0 || partition >= count)) {
      throw new IOException(
          asked.getClass().getName()
              + " gave the illegal partition "
              + partition
              + " for the key "
              + key
              + "; with "
              + count
              + " reducers it must be from 0 to "
              + (count - 1));
    }
    return partition;
  }

  /** The partition of a record about which no partitioner was asked. */
  int rangeOf(RecordCursor record) {
    return ranges == null
        ? 0
        : ranges.rangeOf(record.bytes, record.keyFrom, record.keyTo - record.keyFrom);
  }
}
