package io.mrspec.launcher.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.RangePartitioner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Partitioner;
import org.jspecify.annotations.Nullable;

/**
 * Holds map output until its memory is spent, then gives it back sorted, partition by partition.
 *
 * <p>Ranges are cut from the sorted records by search. Any other partitioner is asked about each
 * record, and its answer is stored in front of it: {@code [partition: 4 bytes][record]}.
 */
final class SortBuffer {
  /** Room for one more record of ordinary size, so that the last one does not grow the arena. */
  private static final int SLACK = 1 << 12;

  private static final int SMALL_ARENA_BYTES = 4 << 20;
  private static final int GIANT_BYTES = 8 << 20;
  private static final byte[] BLANK_NOTE = new byte[4 * Long.BYTES];

  private final Bytes arena;

  private final RecordEncoder encoder;
  private final RecordSorter sorter;

  private final int partitionCount;
  private final @Nullable RangePartitioner<?, ?> ranges;
  private final @Nullable Partitioner<Object, Object> partitioner;
  private int maxArenaBytes;
  private int count;
  private int newestBytes;
  private long payloadBytes;
  private boolean isFull;

  @SuppressWarnings("unchecked") // the plan has checked the partitioner's types
  SortBuffer(JobConf conf, @Nullable Partitioner<?, ?> given, long budget, SortMemory memory) {
    arena = memory.arena.clear();
    KeyOrder order = KeyOrder.sortOf(conf);

    int maxRecords = (int) Math.max(1, budget / 2 / RecordSorter.BYTES_PER_RECORD);
    encoder =
        new RecordEncoder(
            arena, conf.getMapOutputKeyClass(), conf.getMapOutputValueClass(), "the map output");
    sorter = order.newSorter(maxRecords, memory);
    maxArenaBytes = (int) (budget / 2);
    partitionCount = conf.getNumReduceTasks();
    ranges = given instanceof RangePartitioner<?, ?> range && range.followsSort() ? range : null;
    partitioner = ranges == null ? (Partitioner<Object, Object>) given : null;
  }

  /** Adds a record, and says whether there is room for another. */
  boolean add(Object key, Object value) throws IOException {
    makeRoom();
    if (partitioner != null) {
      arena.appendBigEndian(partitionOf(key, value), Integer.BYTES);
    }
    int start = arena.length();
    return added(start, encoder.append(key, value));
  }

  /** Adds a record that is serialized already, then a blank note, and returns where that is. */
  int addWithNote(int partition, byte[] bytes, int keyFrom, int keyTo, int end) {
    makeRoom();
    if (partitioner != null) {
      arena.appendBigEndian(partition, Integer.BYTES);
    }
    int start = arena.length();
    arena.appendVInt(keyTo - keyFrom).appendVInt(end - keyTo).append(bytes, keyFrom, end);
    int note = arena.length();
    arena.append(BLANK_NOTE, 0, LaterValues.NOTE_BYTES);
    added(start, end - keyFrom);
    return note;
  }

  /** The array that holds the notes. Adding a record may replace it. */
  byte[] notes() {
    return arena.array();
  }

  RecordEncoder encoderInto(Bytes target) {
    return encoder.into(target);
  }

  /** The most that {@link #partitionOf} gives. */
  int lastAsked() {
    return partitioner == null ? 0 : partitionCount - 1;
  }

  boolean isFull() {
    return isFull;
  }

  /** Whether {@link #addContent} can stand for {@link #add}. */
  boolean takesContent() {
    return partitioner == null && encoder.isContentAlone();
  }

  /** Adds a record with no value, whose key has this content, without its objects. */
  boolean addContent(byte[] content, int from, int to) {
    makeRoom();
    int start = arena.length();
    return added(start, encoder.appendContent(content, from, to));
  }

  private void makeRoom() {
    if (arena.array().length - arena.length() < SLACK) {
      arena.reserve(
          (int) Math.min(7L * arena.length(), (long) maxArenaBytes - arena.length()) + 2 * SLACK);
    }
  }

  private boolean added(int start, int payload) {
    payloadBytes += payload;
    newestBytes = arena.length() - start;
    count++;
    isFull = !sorter.add(arena.array(), start) || arena.length() >= maxArenaBytes || endsInGiant();
    return !isFull;
  }

  /** From now on it fills up before it takes much more memory than it has. */
  void stopGrowing() {
    maxArenaBytes = Math.min(maxArenaBytes, Math.max(SMALL_ARENA_BYTES, arena.array().length));
  }

  /** Whether the last record is so large that it is spilled at once. */
  boolean endsInGiant() {
    return newestBytes > GIANT_BYTES;
  }

  int count() {
    return count;
  }

  /** The bytes of the keys and values that it holds. */
  long payloadBytes() {
    return payloadBytes;
  }

  /** A cursor for each partition. They are valid until the next record is added. */
  List<RecordCursor> drain() throws IOException {
    int[] sorted = sorter.sort(arena.array());
    Buckets partitions =
        partitioner == null ? new Buckets(sorted, rangeStarts(sorted)) : byStoredPartition(sorted);
    List<RecordCursor> cursors = new ArrayList<>();
    for (int partition = 0; partition < partitionCount; partition++) {
      int[] starts = partitions.starts();
      cursors.add(
          new ArenaCursor(
              arena.array(),
              partitions.items(),
              starts[partition],
              starts[partition + 1],
              partitioner == null ? sorter : null));
    }
    arena.clear();
    count = 0;
    isFull = false;
    payloadBytes = 0;
    return cursors;
  }

  /** The partitioner's answer, or 0 if it is not asked about each record. */
  int partitionOf(Object key, Object value) throws IOException {
    if (partitioner == null) {
      return 0;
    }
    int partition = partitioner.getPartition(key, value, partitionCount);
    if (partition < 0 || partition >= partitionCount) {
      throw new IOException(
          partitioner.getClass().getName()
              + " gave the illegal partition "
              + partition
              + " for the key "
              + key
              + "; with "
              + partitionCount
              + " reducers it must be from 0 to "
              + (partitionCount - 1));
    }
    return partition;
  }

  private Buckets byStoredPartition(int[] sorted) {
    sorter.settle(0, count);
    int[] partitions = new int[count];
    for (int index = 0; index < count; index++) {
      partitions[index] = WritableComparator.readInt(arena.array(), sorted[index] - Integer.BYTES);
    }
    return Buckets.of(sorted, partitions, count, partitionCount);
  }

  private int[] rangeStarts(int[] sorted) {
    int[] starts = new int[partitionCount + 1];
    ArenaCursor probe = new ArenaCursor(arena.array());
    for (int partition = 1; partition < partitionCount; partition++) {
      int low = starts[partition - 1];
      int high = count;
      while (low < high) {
        int middle = (low + high) >>> 1;
        sorter.settle(middle, middle + 1);
        probe.moveTo(sorted[middle]);
        if (requireNonNull(ranges).rangeOf(probe.bytes, probe.keyFrom, probe.keyTo - probe.keyFrom)
            < partition) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      starts[partition] = low;
    }
    starts[partitionCount] = count;
    return starts;
  }
}
