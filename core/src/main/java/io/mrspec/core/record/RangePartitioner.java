package io.mrspec.core.record;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.jspecify.annotations.Nullable;

/**
 * Gives each reducer a range of the sort order and keeps groups whole, so that the output files in
 * order equal one reducer's file. The launcher finds the {@link SplitPoints} in a sample; without
 * them, groups are hashed.
 *
 * <p>A subclass partitions by a part of the key, by overriding {@link #part}.
 */
public class RangePartitioner<K extends Writable, V> extends Partitioner<K, V>
    implements Configurable {
  private final DataOutputBuffer serialized = new DataOutputBuffer();
  private final Bytes partBytes = new Bytes();
  private Configuration conf;
  private @Nullable SplitPoints points;
  private @Nullable SortBytesComparator part;
  private RawComparator<?> sort;
  private RawComparator<?> together;
  private boolean groupsByKey;

  /** A new comparator of the part of the key to keep together, in place of the job's grouping. */
  protected Optional<SortBytesComparator> part() {
    return Optional.empty();
  }

  @Override
  public final void setConf(Configuration conf) {
    JobConf job = conf instanceof JobConf given ? given : new JobConf(conf);
    this.conf = conf;
    points = SplitPoints.read(conf).orElse(null);
    sort = job.getOutputKeyComparator();
    part = part().orElse(null);
    if (part != null) {
      part.setConf(conf);
    }
    together = part == null ? job.getOutputValueGroupingComparator() : part;
    groupsByKey =
        part == null
            && conf.get(MRJobConfig.KEY_COMPARATOR) == null
            && conf.get(MRJobConfig.GROUP_COMPARATOR_CLASS) == null;
  }

  @Override
  public final Configuration getConf() {
    return conf;
  }

  /** Whether partitions only rise along the sort order, so sorted records can be cut by search. */
  public final boolean followsSort() {
    return points != null && points.basis() == SplitPoints.Basis.SORT;
  }

  /** The comparator of {@link #part}, by which the launcher chooses the split points. */
  public final Optional<SortBytesComparator> partOrder() {
    return Optional.ofNullable(part);
  }

  @Override
  public final int getPartition(K key, V value, int reducerCount) {
    try {
      key.write(serialized.reset());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (points != null) {
      return rangeOf(serialized.getData(), 0, serialized.getLength());
    }
    if (!(together instanceof SortBytesComparator group)) {
      // Of any other comparator it is not known which keys it will join.
      return groupsByKey ? Math.floorMod(key.hashCode(), reducerCount) : 0;
    }
    group.sortBytes(serialized.getData(), 0, serialized.getLength(), partBytes);
    int hash =
        WritableComparator.hashBytes(partBytes.array(), partBytes.from(), partBytes.length());
    return Math.floorMod(hash, reducerCount);
  }

  /** The range of a serialized key: the number of split points at or before its group. */
  public final int rangeOf(byte[] key, int from, int length) {
    List<byte[]> starts = requireNonNull(points).keys();
    int low = 0;
    int high = starts.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (reaches(key, from, length, starts.get(middle))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private boolean reaches(byte[] key, int from, int length, byte[] point) {
    return switch (requireNonNull(points).basis()) {
      case SORT ->
          sort.compare(key, from, length, point, 0, point.length) >= 0
              || together.compare(key, from, length, point, 0, point.length) == 0;
      case PART -> together.compare(key, from, length, point, 0, point.length) >= 0;
      case PART_DESCENDING -> together.compare(key, from, length, point, 0, point.length) <= 0;
    };
  }
}
