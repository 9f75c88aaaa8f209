package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;

/**
 * Holds map output until its memory is spent, then gives it back sorted, partition by partition.
 *
 * <p>If a partitioner is asked, its answer is stored in front of the record: {@code [partition: 4
 * bytes][record]}.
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

  private final Partitions partitions;
  private int maxArenaBytes;
  private int count;
  private int newestBytes;
  private long payloadBytes;
  private boolean isFull;

  SortBuffer(JobConf conf, Partitions partitions, long budget, SortMemory memory) {
    this.partitions = partitions;
    arena = memory.arena.clear();
    KeyOrder order = KeyOrder.sortOf(conf);

    int maxRecords = (int) Math.max(1, budget / 2 / RecordSorter.BYTES_PER_RECORD);
    encoder = RecordEncoder.ofMapOutput(arena, conf);
    sorter = order.newSorter(maxRecords, memory);
    maxArenaBytes = (int) (budget / 2);
  }

  /** Adds a record, and says whether there is room for another. */
  boolean add(Object key, Object value) throws IOException {
    makeRoom();
    if (partitions.areAskedFor()) {
      arena.appendBigEndian(partitions.ask(key, value), Integer.BYTES);
    }
    int start = arena.length();
    return added(start, encoder.append(key, value));
  }

  /** Adds a record that waits, then a blank note of a few bytes, and returns where that is. */
  int add(WaitingRecords records, int index, int noteBytes) {
    makeRoom();
    if (partitions.areAskedFor()) {
      arena.appendBigEndian(records.partition(index), Integer.BYTES);
    }
    int start = arena.length();
    int keyFrom = records.keyFrom(index);
    int keyTo = records.keyTo[index];
    int end = records.to[index];
    arena.appendVInt(keyTo - keyFrom).appendVInt(end - keyTo).append(records.array(), keyFrom, end);
    int note = arena.length();
    arena.append(BLANK_NOTE, 0, noteBytes);
    added(start, end - keyFrom);
    return note;
  }

  /** The array that holds the notes. Adding a record may replace it. */
  byte[] notes() {
    return arena.array();
  }

  boolean isFull() {
    return isFull;
  }

  /** Whether {@link #addContent} can stand for {@link #add}. */
  boolean takesContent() {
    return !partitions.areAskedFor() && encoder.isContentAlone();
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
    boolean areAskedFor = partitions.areAskedFor();
    Buckets buckets =
        areAskedFor ? byStoredPartition(sorted) : new Buckets(sorted, rangeStarts(sorted));
    int[] starts = buckets.starts();
    List<RecordCursor> cursors = new ArrayList<>();
    for (int partition = 0; partition < partitions.count(); partition++) {
      cursors.add(
          new ArenaCursor(
              arena.array(),
              buckets.items(),
              starts[partition],
              starts[partition + 1],
              areAskedFor ? null : sorter));
    }
    arena.clear();
    count = 0;
    isFull = false;
    payloadBytes = 0;
    return cursors;
  }

  private Buckets byStoredPartition(int[] sorted) {
    sorter.settle(0, count);
    int[] answers = new int[count];
    for (int index = 0; index < count; index++) {
      answers[index] = WritableComparator.readInt(arena.array(), sorted[index] - Integer.BYTES);
    }
    return Buckets.of(sorted, answers, count, partitions.count());
  }

  private int[] rangeStarts(int[] sorted) {
    int[] starts = new int[partitions.count() + 1];
    ArenaCursor probe = new ArenaCursor(arena.array());
    for (int partition = 1; partition < partitions.count(); partition++) {
      int low = starts[partition - 1];
      int high = count;
      while (low < high) {
        int middle = (low + high) >>> 1;
        sorter.settle(middle, middle + 1);
        probe.moveTo(sorted[middle]);
        if (partitions.rangeOf(probe) < partition) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      starts[partition] = low;
    }
    starts[partitions.count()] = count;
    return starts;
  }
}
