package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.internal.hash.KeyTable;
import java.io.IOException;
import java.util.List;

/**
 * Gathers the records of each key by hash, for a combiner of which nothing is known. Only a key's
 * first record is sorted. Those that repeat it whole are counted, and of the rest only the values
 * are kept. The combiner still gets every record, in the order of the keys.
 *
 * <pre>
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

  private static final long MAX_TABLE_BYTES = 80 << 20;
  private static final long MAX_VALUE_BYTES = 12 << 20;

  private final SortBuffer firsts;
  private final Spill spill;
  private final KeyTable table;
  private final LaterValues later;
  private final long maxValueBytes;
  private int recordCount;
  private long laterBytes;
  private boolean gaveUp;

  RepeatedKeys(SortBuffer firsts, long budget, SortMemory memory, Spill spill) {
    this.firsts = firsts;
    this.spill = spill;
    table = memory.table(2, Math.min(MAX_TABLE_BYTES, budget * 3 / 4));
    later = memory.laterValues;
    later.clear();
    maxValueBytes = Math.min(MAX_VALUE_BYTES, budget / 6);
  }

  /** False once this does not pay. All records are then in the sort buffer. */
  boolean addAll(WaitingRecords records) throws IOException, InterruptedException {
    for (int next = 0; next < records.count(); ) {
      next = addUntilFull(records, next, Math.min(records.count(), next + KeyTable.BATCH));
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
    return !gaveUp;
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
  private int addUntilFull(WaitingRecords records, int start, int end) {
    byte[] bytes = records.array();
    int[] keyTo = records.keyTo;
    int[] to = records.to;
    int[] places = table.locate(bytes, records.from, keyTo, start, end - start);
    long[] numbers = table.numbers();
    int index = start;
    for (boolean hasRoom = true; hasRoom && index < end; index++) {
      int place = places[index - start];
      int length = to[index] - keyTo[index];
      long value = EightBytes.word(bytes, keyTo[index], to[index]);
      long state = place == KeyTable.NOWHERE ? 0 : numbers[place + 1];
      if (state == 0 || length >= WaitingRecords.FULL_BYTES) {
        int note = firsts.add(records, index, LaterValues.NOTE_BYTES);
        if (state == 0 && place != KeyTable.NOWHERE && !gaveUp) {
          long lengthCode = length <= Long.BYTES ? length + 1 : VARIED;
          numbers[place] = value;
          numbers[place + 1] = (long) note << Integer.SIZE | lengthCode << REPEAT_BITS;
        }
        hasRoom = !firsts.isFull();
        continue;
      }
      laterBytes += to[index] - records.keyFrom(index);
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
}
