package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.bytes.EightBytes;

/**
 * The part of a {@link DateCache} that needs no hashing: dates such as {@code 2024-01-31}, with one
 * form of time after them or none. Their values lie in an array, by the day.
 */
final class IsoDateValues {
  /** From 1890 to 2069. */
  private static final int DAYS = 1 << 16;

  private static final long FIRST_DAY = -29_000;
  private static final int LONGEST = IsoDays.LENGTH + 2 * Long.BYTES;

  private final IsoDays days = new IsoDays();
  private long[] byDay = {};

  /** The form of the first date that was put: its length, and its time with each digit as 0. */
  private int length;

  private long timeStart;
  private long timeRest;

  /** The date must have the same value whatever the digits after its day. */
  void put(byte[] bytes, int from, int to, long value) {
    long day = to - from < IsoDays.LENGTH || to - from > LONGEST ? -1 : indexOf(bytes, from);
    if (day < 0 || day >= DAYS) {
      return;
    }
    if (byDay.length == 0) {
      byDay = new long[DAYS];
      length = to - from;
      timeStart = formAt(bytes, from + IsoDays.LENGTH, to);
      timeRest = formAt(bytes, from + IsoDays.LENGTH + Long.BYTES, to);
    }
    if (hasForm(bytes, from, to)) {
      byDay[(int) day] = value;
    }
  }

  /** Gives 0 for a new day. False unless all the dates have the form, or are empty. */
  boolean getAll(byte[] bytes, int[] from, int[] to, int count, long[] values) {
    for (int row = 0; row < count; row++) {
      long day = hasForm(bytes, from[row], to[row]) ? indexOf(bytes, from[row]) : -1;
      if (day >= 0 && day < byDay.length) {
        values[row] = byDay[(int) day];
      } else if (from[row] == to[row] && byDay.length > 0) {
        values[row] = 0;
      } else {
        return false;
      }
    }
    return true;
  }

  private long indexOf(byte[] bytes, int from) {
    long day = days.read(bytes, from);
    return day == Packed.NONE ? -1 : Packed.unscaled(day) - FIRST_DAY;
  }

  private boolean hasForm(byte[] bytes, int from, int to) {
    int time = from + IsoDays.LENGTH;
    return to - from == length
        && time <= to
        && (time == to
            || (formAt(bytes, time, to) == timeStart
                && formAt(bytes, time + Long.BYTES, to) == timeRest));
  }

  private static long formAt(byte[] bytes, int from, int to) {
    long word = EightBytes.word(bytes, from, to);
    return DateCache.zeroed(word, EightBytes.marksDigits(word));
  }
}
