package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.internal.batch.KeyedBatch;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.internal.hash.KeyTable;
import io.mrspec.core.record.Bytes;
import java.io.IOException;

/**
 * Picks the rows that may be among the first few of their group, so that no other is shuffled. A
 * row is passed over once this task has met enough rows of its group that come before it. One that
 * is no more than its key waits here, since most are soon outdone.
 *
 * <p>A row's <em>rank</em> is the first 63 bits that order it in its group: a greater rank comes
 * later.
 *
 * <pre>a waiting row: [rank: 8 bytes][its group's place: 4 bytes][length: 4 bytes][key's content]
 * </pre>
 */
final class Contenders {
  /** Takes the rows that have been picked. */
  interface Target {
    /** Whether records are no more than their keys' content. */
    boolean takesContent();

    void addContent(byte[] content, int from, int to) throws IOException, InterruptedException;

    void add(Object key, Object value) throws IOException, InterruptedException;
  }

  private static final long MAX_BUDGET = 192 << 20;

  /** With a greater limit, few rows would be passed over. */
  static final int MAX_LIMIT = 1 << 16;

  private static final int HEADER = 2 * Long.BYTES;
  private static final int FIRST_SIFTING_BYTES = 1 << 20;

  private final Target target;
  private final long mostHeapBytes;
  private final long mostWaitingBytes;
  private final KeyTable keys;
  private final RankHeaps heaps;
  private final long[] ranks = new long[KeyTable.BATCH];
  private final int[] chosen = new int[KeyTable.BATCH];
  private final Bytes waiting = new Bytes();
  private long siftingBytes;
  private long seen;
  private long passedOver;
  private boolean gaveUp;

  Contenders(int limit, long taskBudget, Target target) {
    long budget = Math.min(MAX_BUDGET, taskBudget / 2);
    this.target = target;
    mostHeapBytes = budget / 6;
    mostWaitingBytes = budget / 3;
    siftingBytes = Math.min(FIRST_SIFTING_BYTES, mostWaitingBytes);
    heaps = new RankHeaps(limit);
    keys = new KeyTable(heaps.numbersOfGroup(), budget / 2);
  }

  /** Whether keys repeat so seldom that all rows had better be written. */
  boolean gaveUp() {
    return gaveUp;
  }

  void addAll(KeyedBatch batch) throws IOException, InterruptedException {
    Texts rows = batch.keys();
    int[] groupEnds = batch.groupEnds();
    int[] places = keys.locate(rows.bytes(), rows.from, groupEnds, 0, batch.size());
    int count = choose(rows, groupEnds, places, batch.size());
    for (int index = 0; index < count; index++) {
      int row = chosen[index];
      if (places[row] != KeyTable.NOWHERE) {
        heaps.admit(keys.numbers(), places[row], ranks[row]);
      }
    }
    for (int index = 0; index < count; index++) {
      int row = chosen[index];
      if (places[row] == KeyTable.NOWHERE
          || heaps.contends(keys.numbers(), places[row], ranks[row]) != 0) {
        keep(batch, row, places[row]);
        passedOver--;
      }
    }
    seen += batch.size();
    passedOver += batch.size();
    makeRoom();
  }

  /** Hands on the waiting rows that still contend. */
  void flush() throws IOException, InterruptedException {
    sift();
    byte[] rows = waiting.array();
    for (int at = 0, end; at < waiting.length(); at = end) {
      end = endOf(rows, at);
      target.addContent(rows, at + HEADER, end);
    }
    waiting.clear();
  }

  /** Those that contend with the rows of earlier batches. No branch, which would be a guess. */
  private int choose(Texts rows, int[] groupEnds, int[] places, int size) {
    long[] numbers = keys.numbers();
    byte[] bytes = rows.bytes();
    int count = 0;
    for (int row = 0; row < size; row++) {
      long rank = Long.reverseBytes(EightBytes.word(bytes, groupEnds[row] + 1, rows.to[row])) >>> 1;
      ranks[row] = rank;
      chosen[count] = row;
      count += places[row] == KeyTable.NOWHERE ? 1 : heaps.contends(numbers, places[row], rank);
    }
    return count;
  }

  private void keep(KeyedBatch batch, int row, int place) throws IOException, InterruptedException {
    Texts rows = batch.keys();
    if (place == KeyTable.NOWHERE || !target.takesContent()) {
      target.add(batch.key(row), batch.value(row));
      return;
    }
    byte[] bytes = waiting.reserve(HEADER);
    EightBytes.put(bytes, waiting.to(), ranks[row]);
    EightBytes.put(
        bytes, waiting.to() + Long.BYTES, (long) (rows.to[row] - rows.from[row]) << 32 | place);
    waiting.setLength(waiting.to() + HEADER);
    waiting.append(rows.bytes(), rows.from[row], rows.to[row]);
  }

  private void makeRoom() throws IOException, InterruptedException {
    if (!keys.makeRoom() || heaps.bytes() > mostHeapBytes) {
      flush();
      gaveUp = passedOver < seen / 4;
      keys.clear();
      heaps.clear();
      seen = 0;
      passedOver = 0;
    } else if (waiting.length() > siftingBytes) {
      sift();
      if (waiting.length() > mostWaitingBytes / 3 * 2) {
        flush();
      }
      siftingBytes = Math.min(mostWaitingBytes, Math.max(siftingBytes, 4L * waiting.length()));
      waiting.reserve((int) siftingBytes - waiting.length() + FIRST_SIFTING_BYTES / 4);
    }
  }

  /** Drops the waiting rows that have been outdone. A batch's groups are all fetched at once. */
  private void sift() {
    byte[] rows = waiting.array();
    long[] numbers = keys.numbers();
    int kept = 0;
    for (int at = 0; at < waiting.length(); ) {
      int count = 0;
      for (int step = 0;
          step < chosen.length && at < waiting.length();
          step++, at = endOf(rows, at)) {
        chosen[count] = at;
        count +=
            heaps.contends(
                numbers, (int) EightBytes.word(rows, at + Long.BYTES), EightBytes.word(rows, at));
        passedOver++;
      }
      passedOver -= count;
      for (int index = 0; index < count; index++) {
        int length = endOf(rows, chosen[index]) - chosen[index];
        System.arraycopy(rows, chosen[index], rows, kept, length);
        kept += length;
      }
    }
    waiting.setLength(kept);
  }

  private static int endOf(byte[] rows, int at) {
    return at + HEADER + (int) (EightBytes.word(rows, at + Long.BYTES) >>> 32);
  }
}
