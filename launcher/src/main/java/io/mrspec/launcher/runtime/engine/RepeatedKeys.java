package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.internal.hash.KeyTable;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.WritableComparator;

/**
 * Gathers the records of each key by hash, for a combiner of which nothing is known. Only a key's
 * first record is sorted. Those that repeat it whole are counted, and of the rest only the values
 * are kept. The combiner still gets every record, in the order of the keys.
 *
 * <pre>
 * waiting record: [partition: 4 bytes][key][value]
 * a key's numbers: [first value][note's place: 32 bits | its length + 1: 4 bits | repeats: 28 bits]
 * </pre>
 */
final class RepeatedKeys {
  /** Empties the sort buffer, with its records passed through {@link #withRepeats}. */
  interface Spill {
    void run() throws IOException, InterruptedException;
  }

  private static final int REPEAT_BITS = 28;
  private static final int REPEATS = (1 << REPEAT_BITS) - 1;

  /** In place of a length: the first value is too long, or another has followed it. */
  private static final int VARIED = 0xF;

  private static final int WAITING_BYTES = 1 << 16;
  private static final long MAX_TABLE_BYTES = 80 << 20;
  private static final long MAX_VALUE_BYTES = 12 << 20;

  private final SortBuffer firsts;
  private final Spill spill;
  private final KeyTable table;
  private final LaterValues later;
  private final long maxValueBytes;
  private final Bytes waiting = new Bytes();
  private final RecordEncoder encoder;

  /** How many of a partition's bytes can differ, and so are looked up with the key. */
  private final int partitionBytes;

  private final int[] from = new int[KeyTable.BATCH];
  private final int[] keyTo = new int[KeyTable.BATCH];
  private final int[] to = new int[KeyTable.BATCH];
  private int waitingCount;
  private int recordCount;
  private long laterBytes;
  private boolean gaveUp;

  RepeatedKeys(SortBuffer firsts, long budget, SortMemory memory, Spill spill) {
    this.firsts = firsts;
    this.spill = spill;
    encoder = firsts.encoderInto(waiting);
    partitionBytes = (Integer.SIZE + 7 - Integer.numberOfLeadingZeros(firsts.lastAsked())) / 8;
    table = memory.table(2, Math.min(MAX_TABLE_BYTES, budget * 3 / 4));
    later = memory.laterValues;
    later.clear();
    maxValueBytes = Math.min(MAX_VALUE_BYTES, budget / 6);
  }

  /** False once this does not pay. All records are then in the sort buffer. */
  boolean add(Object key, Object value) throws IOException, InterruptedException {
    int index = waitingCount;
    waiting.appendBigEndian(firsts.partitionOf(key, value), Integer.BYTES);
    from[index] = waiting.length() - partitionBytes;
    keyTo[index] = encoder.appendBare(key, value);
    to[index] = waiting.length();
    if (++waitingCount < KeyTable.BATCH && waiting.length() < WAITING_BYTES) {
      return true;
    }
    addWaiting();
    return !gaveUp;
  }

  /** Takes in the records that wait for a batch to fill. */
  void addWaiting() throws IOException, InterruptedException {
    for (int next = 0; next < waitingCount; ) {
      next = addUntilFull(next);
      if (firsts.isFull()
          || !table.makeRoom()
          || later.bytes() > maxValueBytes
          || recordCount > REPEATS - KeyTable.BATCH) {
        gaveUp |= recordCount < GroupTable.LEAST_GAIN * firsts.count() || firsts.endsInGiant();
        spill.run();
        table.clear();
        later.clear();
        recordCount = 0;
      }
    }
    waitingCount = 0;
    waiting.clear();
  }

  /** The bytes of all the keys and values that never went to the sort buffer. */
  long payloadBytes() {
    return laterBytes;
  }

  /** Puts the later records of each key after its first. */
  List<RecordCursor> withRepeats(List<RecordCursor> sortedFirsts) {
    long[] numbers = table.numbers();
    for (int key = 0; key < table.size(); key++) {
      long state = numbers[table.placeOf(key) + 1];
      if (state != 0) {
        later.close(firsts.notes(), (int) (state >>> Integer.SIZE), (int) state & REPEATS);
      }
    }
    return later.after(sortedFirsts, firsts.notes());
  }

  /** Returns the first record that is left. */
  private int addUntilFull(int start) {
    byte[] bytes = waiting.array();
    int[] places = table.locate(bytes, from, keyTo, start, waitingCount - start);
    long[] numbers = table.numbers();
    int index = start;
    for (boolean hasRoom = true; hasRoom && index < waitingCount; index++) {
      int place = places[index - start];
      int length = to[index] - keyTo[index];
      long value = EightBytes.word(bytes, keyTo[index], to[index]);
      long state = place == KeyTable.NOWHERE ? 0 : numbers[place + 1];
      if (state == 0 || length >= WAITING_BYTES) {
        int note = addFirst(bytes, index);
        if (state == 0 && place != KeyTable.NOWHERE && !gaveUp) {
          long lengthCode = length <= Long.BYTES ? length + 1 : VARIED;
          numbers[place] = value;
          numbers[place + 1] = (long) note << Integer.SIZE | lengthCode << REPEAT_BITS;
        }
        hasRoom = !firsts.isFull();
        continue;
      }
      laterBytes += to[index] - from[index] - partitionBytes;
      if ((int) state >>> REPEAT_BITS == Math.min(length + 1, VARIED - 1)
          && numbers[place] == value) {
        numbers[place + 1] = state + 1;
      } else {
        numbers[place + 1] = state | (long) VARIED << REPEAT_BITS;
        later.add(firsts.notes(), (int) (state >>> Integer.SIZE), bytes, keyTo[index], to[index]);
      }
    }
    recordCount += index - start;
    return index;
  }

  private int addFirst(byte[] bytes, int index) {
    int keyFrom = from[index] + partitionBytes;
    int partition = WritableComparator.readInt(bytes, keyFrom - Integer.BYTES);
    return firsts.addWithNote(partition, bytes, keyFrom, keyTo[index], to[index]);
  }
}
