package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.parts.ValueOrder;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.core.record.SortBytesComparator;
import io.mrspec.core.record.Stateless;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.runtime.order.OrderProof;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** A job's comparator, with the fastest way to apply it that gives the same order. */
public final class KeyOrder {
  private final RawComparator<?> comparator;
  private final @Nullable SortBytesComparator stated;
  private final @Nullable SortBytesComparator asBytes;
  private final boolean deserializes;
  private final Class<?> keyClass;
  private final Configuration conf;

  private KeyOrder(RawComparator<?> comparator, JobConf conf) {
    this.comparator = comparator;
    this.keyClass = conf.getMapOutputKeyClass();
    this.conf = conf;
    stated =
        comparator instanceof ValueOrder && ValueOrder.isApplied(conf)
            ? new ContentOrder()
            : asBytes(comparator, keyClass);
    asBytes = stated != null ? stated : OrderProof.of(comparator, keyClass).orElse(null);
    this.deserializes = asBytes == null && OrderProof.deserializes(comparator, keyClass);
  }

  public static KeyOrder sortOf(JobConf conf) {
    return new KeyOrder(conf.getOutputKeyComparator(), conf);
  }

  public static KeyOrder groupingOf(JobConf conf) {
    return grouping(conf.getOutputValueGroupingComparator(), Role.REDUCER, conf);
  }

  public static KeyOrder combinerGroupingOf(JobConf conf) {
    return grouping(conf.getCombinerKeyGroupingComparator(), Role.COMBINER, conf);
  }

  private static KeyOrder grouping(RawComparator<?> comparator, Role role, JobConf conf) {
    KeyOrder raw = new KeyOrder(comparator, conf);
    boolean hasOneOrder = raw.hasSortBytes() || comparator.getClass() == WritableComparator.class;
    return hasOneOrder || conf.get(PartKeys.old(role)) == null
        ? raw
        : new KeyOrder(new OldGrouping(comparator, conf), conf);
  }

  /** Whether the order is stated as bytes, so that no code of the user's can get it wrong. */
  public boolean hasSortBytes() {
    return stated != null;
  }

  /** Whether it is stated so, or the comparator's code has been found to come to the same. */
  public boolean isRadixSorted() {
    return asBytes != null;
  }

  /** Whether it may serve a second thread of a task. A key class's own comparator is shared. */
  boolean isSafeOnAnyThread() {
    return asBytes != null
        && (asBytes != comparator
            || (conf.get(MRJobConfig.KEY_COMPARATOR) != null
                && Tuning.isMarked(comparator.getClass(), Stateless.class)));
  }

  /** Whether keys are in the order of their own bytes. */
  boolean isByContent() {
    return asBytes instanceof ContentOrder;
  }

  /** Compares two serialized keys. */
  public int compare(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo) {
    RawComparator<?> fastest = stated == null ? comparator : stated;
    return fastest.compare(a, aFrom, aTo - aFrom, b, bFrom, bTo - bFrom);
  }

  public int compare(byte[] a, byte[] b) {
    return compare(a, 0, a.length, b, 0, b.length);
  }

  /**
   * Up to 131,072 serialized keys, sorted as the collector sorts them. Unlike the JDK's sort, that
   * ends whatever the comparator says.
   */
  public List<byte[]> sorted(List<byte[]> keys) {
    RecordSorter sorter = newSorter(8 * keys.size() + 8, new SortMemory());
    Bytes arena = new Bytes();
    int[] starts = new int[keys.size()];
    for (int index = 0; index < starts.length; index++) {
      byte[] key = keys.get(index);
      starts[index] = arena.length();
      arena.appendVInt(key.length).appendVInt(0).append(key, 0, key.length);
      sorter.add(arena.array(), starts[index]);
    }
    try {
      int[] sorted = sorter.sort(arena.array());
      sorter.settle(0, starts.length);
      return Arrays.stream(sorted, 0, starts.length)
          .mapToObj(start -> keys.get(Arrays.binarySearch(starts, start)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  RecordSorter newSorter(int maxRecords, SortMemory memory) {
    return asBytes == null
        ? new DistinctKeySorter(this, maxRecords)
        : new RadixSorter(asBytes, maxRecords, memory);
  }

  int compare(RecordCursor a, RecordCursor b) {
    return compare(a.bytes, a.keyFrom, a.keyTo, b.bytes, b.keyFrom, b.keyTo);
  }

  @Nullable SortBytesComparator sortBytes() {
    return asBytes;
  }

  /** Whether each comparison would deserialize both keys, so that doing it once is the same. */
  boolean deserializes() {
    return deserializes;
  }

  /** The task's memory in bytes. */
  long budget() {
    return Tuning.budget(conf);
  }

  Decoder newDecoder() {
    return new Decoder(keyClass, conf);
  }

  int compareObjects(Writable a, Writable b) {
    return ((WritableComparator) comparator)
        .compare((WritableComparable<?>) a, (WritableComparable<?>) b);
  }

  /** Exact classes only: a subclass of a known comparator may sort any way. */
  private static @Nullable SortBytesComparator asBytes(
      RawComparator<?> comparator, Class<?> keyClass) {
    Class<?> type = comparator.getClass();
    if (comparator instanceof SortBytesComparator own) {
      return own;
    }
    if ((type == Text.Comparator.class && keyClass == Text.class)
        || (type == WritableComparator.class && Form.of(keyClass) == Form.ORDERED)) {
      return new ContentOrder();
    }
    if ((type == LongWritable.Comparator.class && keyClass == LongWritable.class)
        || (type == IntWritable.Comparator.class && keyClass == IntWritable.class)) {
      return new NumberOrder(false);
    }
    return type == LongWritable.DecreasingComparator.class && keyClass == LongWritable.class
        ? new NumberOrder(true)
        : null;
  }

  /** The bytes after the length, as they stand. */
  private static final class ContentOrder extends SortBytesComparator {
    ContentOrder() {
      super(Text.class);
    }

    @Override
    public void sortBytes(byte[] key, int from, int to, Bytes out) {
      out.view(key, OrderedKey.contentStart(key, from), to);
    }
  }

  /** A big-endian number, with its sign flipped so that negatives come first. */
  private static final class NumberOrder extends SortBytesComparator {
    private final long flipped;

    NumberOrder(boolean descending) {
      super(LongWritable.class);
      flipped = descending ? Long.MAX_VALUE : Long.MIN_VALUE;
    }

    @Override
    public void sortBytes(byte[] key, int from, int to, Bytes out) {
      out.clear()
          .appendBigEndian(Long.reverseBytes(EightBytes.word(key, from, to)) ^ flipped, Long.BYTES);
      out.setLength(to - from);
    }
  }
}
