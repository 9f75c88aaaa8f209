package io.mrspec.jobs.sort;

import io.mrspec.core.plugin.Options;
import io.mrspec.core.record.EightBytes;
import io.mrspec.core.record.KeyTable;
import io.mrspec.core.record.OrderedDecimals;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Picks the rows that may be among the first few of their key, so that no other is shuffled. A row
 * is passed over once this task has written enough rows of its key with a better value.
 *
 * <p>A value's <em>rank</em> is its first eight sort bytes: a greater rank is a worse value. Each
 * key has a heap of the best ranks written, with the worst on top.
 *
 * <pre>a key's two numbers: [top, once the heap is full][heap's start: 32 bits | size: 32 bits]
 * </pre>
 */
final class Contenders {
  private static final long MAX_BUDGET = 96 << 20;

  /** With a greater limit, few rows would be passed over. */
  private static final int MAX_LIMIT = 1 << 16;

  private static final int FIRST_HEAP_SIZE = 4;

  private final int limit;
  private final long flipped;
  private final int maxRanks;
  private final KeyTable keys;
  private final int[] chosen = new int[KeyTable.BATCH];
  private long[] heaps = new long[1 << 10];
  private int heapsEnd;
  private long seen;
  private long passedOver;
  private boolean gaveUp;

  Contenders(int limit, boolean isDescending, long budget) {
    this.limit = limit;
    flipped = isDescending ? Long.MAX_VALUE : Long.MIN_VALUE;
    maxRanks = (int) (budget / 3 / Long.BYTES);
    keys = new KeyTable(budget * 2 / 3);
  }

  /**
   * Empty unless the job has a limit, and just the parts with which the other rows count for
   * nothing.
   */
  static Optional<Contenders> of(JobContext job) {
    Configuration conf = job.getConfiguration();
    long limit = Options.read(conf, FirstRows.Settings.class).limit().orElse(Long.MAX_VALUE);
    boolean keepsFirstRows =
        names(conf, MRJobConfig.KEY_COMPARATOR, ValueOrder.class)
            && names(conf, MRJobConfig.GROUP_COMPARATOR_CLASS, KeyGrouping.class)
            && names(conf, MRJobConfig.PARTITIONER_CLASS_ATTR, KeyPartitioner.class)
            && names(conf, MRJobConfig.REDUCE_CLASS_ATTR, FirstRows.class)
            && names(conf, MRJobConfig.MAP_CLASS_ATTR, RowMapper.class)
            && job.getNumReduceTasks() > 0
            && conf.get(MRJobConfig.COMBINE_CLASS_ATTR) == null
            && conf.get("mapred.combiner.class") == null;
    if (limit > MAX_LIMIT || !keepsFirstRows) {
      return Optional.empty();
    }
    long sortBytes = conf.getLong(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB) << 20;
    return Optional.of(
        new Contenders(
            (int) limit, ValueOrder.isDescending(conf), Math.min(MAX_BUDGET, sortBytes / 2)));
  }

  /** Whether keys repeat so seldom that all rows had better be written. */
  boolean gaveUp() {
    return gaveUp;
  }

  /**
   * Picks among the rows {@code [start, end)} of a stretch, which is no longer than a batch of
   * keys, and returns how many. They must then be written.
   */
  int choose(byte[] rows, int[] starts, int[] valueStarts, int start, int end) {
    int[] places = keys.locate(rows, starts, valueStarts, start, end - start);
    long[] numbers = keys.numbers();
    int count = 0;
    for (int row = start; row < end; row++) {
      int place = places[row - start];
      int value = valueStarts[row];
      long rank =
          Long.reverseBytes(EightBytes.word(rows, value, OrderedDecimals.end(rows, value)))
              ^ flipped;
      if (place == KeyTable.NOWHERE) {
        chosen[count++] = row;
      } else if ((int) numbers[place + 1] < limit || rank <= numbers[place]) {
        admit(numbers, place, rank);
        chosen[count++] = row;
      }
    }
    seen += end - start;
    passedOver += end - start - count;
    if (!keys.makeRoom() || heapsEnd > maxRanks) {
      startAfresh();
    }
    return count;
  }

  /** A row that was just picked. */
  int chosen(int index) {
    return chosen[index];
  }

  private static boolean names(Configuration conf, String role, Class<?> part) {
    return part.getName().equals(conf.get(role));
  }

  private void admit(long[] numbers, int place, long rank) {
    int start = (int) (numbers[place + 1] >>> 32);
    int size = (int) numbers[place + 1];
    if (size == limit) {
      replaceTop(start, size, rank);
    } else {
      if (size == 0 || (size >= FIRST_HEAP_SIZE && Integer.bitCount(size) == 1)) {
        start = move(start, size, Math.min(limit, Math.max(FIRST_HEAP_SIZE, 2 * size)));
      }
      append(start, size++, rank);
    }
    numbers[place] = heaps[start];
    numbers[place + 1] = (long) start << 32 | size;
  }

  /** Gives a heap more room at the end of all, and returns where. */
  private int move(int start, int size, int capacity) {
    if (heapsEnd + capacity > heaps.length) {
      heaps = Arrays.copyOf(heaps, (heapsEnd + capacity) / 2 * 3);
    }
    System.arraycopy(heaps, start, heaps, heapsEnd, size);
    heapsEnd += capacity;
    return heapsEnd - capacity;
  }

  private void append(int start, int size, long rank) {
    int node = size;
    for (; node > 0 && heaps[start + (node - 1) / 2] < rank; node = (node - 1) / 2) {
      heaps[start + node] = heaps[start + (node - 1) / 2];
    }
    heaps[start + node] = rank;
  }

  private void replaceTop(int start, int size, long rank) {
    int node = 0;
    for (int child = 1; child < size; node = child, child = 2 * node + 1) {
      child += child + 1 < size && heaps[start + child + 1] > heaps[start + child] ? 1 : 0;
      if (heaps[start + child] <= rank) {
        break;
      }
      heaps[start + node] = heaps[start + child];
    }
    heaps[start + node] = rank;
  }

  private void startAfresh() {
    gaveUp = passedOver < seen / 4;
    keys.clear();
    heapsEnd = 0;
    seen = 0;
    passedOver = 0;
  }
}
