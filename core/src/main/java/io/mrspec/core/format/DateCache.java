package io.mrspec.core.format;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.internal.hash.KeyTable;
import io.mrspec.core.record.Bytes;

/**
 * Remembers a value for each date that a task has read, by the date's bytes; 0 for any other. The
 * digits of a time are zeroed first, so that all the timestamps of a day share an entry.
 */
final class DateCache {
  private static final long BUDGET = 16 << 20;

  /** A longer text is no date, and is looked up as the empty one. */
  private static final int MAX_LENGTH = 80;

  private static final int LONGEST_DAY = "2024-01-31".length();

  private final boolean ignoresTime;
  private final KeyTable table = new KeyTable(1, BUDGET);
  private final byte[] staged = new byte[KeyTable.BATCH * MAX_LENGTH + Cells.PADDING];
  private final IsoDateValues byDay = new IsoDateValues();
  private final long[] found = new long[KeyTable.BATCH];
  private final int[] oneFrom = new int[1];
  private final int[] oneTo = new int[1];
  private int lastTime;

  DateCache(boolean ignoresTime) {
    this.ignoresTime = ignoresTime;
  }

  /** The dates' values, until the next call. It may change both arrays. */
  long[] getAll(byte[] bytes, int[] from, int[] to, int count) {
    if (!byDay.getAll(bytes, from, to, count, found)) {
      int[] places = locate(bytes, from, to, count);
      long[] values = table.numbers();
      for (int row = 0; row < count; row++) {
        found[row] = values[places[row]];
      }
    }
    return found;
  }

  /** Makes the marked digits of a word 0. */
  static long zeroed(long word, long digits) {
    return word & ~((digits >>> 7) * 0x0F);
  }

  private int[] locate(byte[] bytes, int[] from, int[] to, int count) {
    if (!table.makeRoom()) {
      table.clear();
    }
    if (areDaysAlone(bytes, from, to, count)) {
      return table.locate(bytes, from, to, 0, count);
    }
    for (int row = 0, end = 0; row < count; row++) {
      int start = end;
      end = stage(bytes, from[row], to[row], start);
      from[row] = start;
      to[row] = end;
    }
    return table.locate(staged, from, to, 0, count);
  }

  long get(Bytes date) {
    int place = placeOf(date);
    return table.numbers()[place];
  }

  /** The date as the cache sees it. A value may be put only if it is that of this text too. */
  Bytes generalized(Bytes date) {
    return new Bytes().append(staged, 0, stage(date.array(), date.from(), date.to(), 0));
  }

  void put(Bytes date, long value) {
    int place = placeOf(date);
    table.numbers()[place] = value;
    boolean isDayAndTime =
        ignoresTime
            && TimeOfDay.startsBy(date.array(), date.from(), date.to(), LONGEST_DAY + 1)
            && timeIn(date.array(), date.from(), date.to()) == LONGEST_DAY + 1;
    if (date.length() == LONGEST_DAY || isDayAndTime) {
      byDay.put(date.array(), date.from(), date.to(), value);
    }
  }

  private int placeOf(Bytes date) {
    oneFrom[0] = date.from();
    oneTo[0] = date.to();
    return locate(date.array(), oneFrom, oneTo, 1)[0];
  }

  /** Whether all are too short to hold a time, which spares them the copy. */
  private static boolean areDaysAlone(byte[] bytes, int[] from, int[] to, int count) {
    int longest = 0;
    for (int row = 0; row < count; row++) {
      longest = Math.max(longest, to[row] - from[row]);
    }
    boolean mayHaveHours = longest > TimeOfDay.COMPACT_DATE_LENGTH && longest <= LONGEST_DAY;
    for (int row = 0; mayHaveHours && row < count; row++) {
      if (TimeOfDay.isCompact(bytes, from[row], to[row])) {
        return false;
      }
    }
    return longest <= LONGEST_DAY;
  }

  /** How many of a date's bytes come before its time, or else more. */
  private int timeIn(byte[] bytes, int from, int to) {
    if (to - from <= LONGEST_DAY && !TimeOfDay.isCompact(bytes, from, to)) {
      return to - from;
    }
    if (!TimeOfDay.startsBy(bytes, from, to, lastTime)) {
      lastTime = TimeOfDay.start(bytes, from, to) - from;
    }
    return lastTime;
  }

  /** Copies a date to a place in {@link #staged}, and returns where it ends. */
  private int stage(byte[] bytes, int from, int to, int place) {
    if (to - from > MAX_LENGTH) {
      return place;
    }
    int length = to - from;
    int time = ignoresTime ? timeIn(bytes, from, to) : length;
    // A long, so that the compiler makes no more of this short loop than it is.
    for (long done = 0; done < length; done += Long.BYTES) {
      long word = EightBytes.word(bytes, from + (int) done);
      long timeDigits = EightBytes.marksDigits(word) & ~EightBytes.firstBytes(time - (int) done);
      EightBytes.put(staged, place + (int) done, zeroed(word, timeDigits));
    }
    return place + to - from;
  }
}
