package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;

/**
 * What follows the first record of each of the {@link RepeatedKeys}: so many repeats of it, then
 * other values. Those are logged as they come, and put together by a counting sort. A key is known
 * by the place of its <em>note</em>, which lies after that record and so comes into the cache with
 * it.
 *
 * <pre>
 * note:      [repeats: 4 bytes][where its values start: 4 bytes][where they end: 4 bytes]
 * log entry: [note's place: 4 bytes][a record with an empty key]
 * </pre>
 */
final class LaterValues {
  static final int NOTE_BYTES = 3 * Integer.BYTES;

  private static final int FROM = Integer.BYTES;

  /** Until the values have their places, this counts their bytes. */
  private static final int TO = 2 * Integer.BYTES;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private final Bytes log = new Bytes();
  private final Bytes byKey = new Bytes();
  private int placed;

  void add(byte[] notes, int note, byte[] bytes, int from, int to) {
    int start = log.length() + Integer.BYTES;
    log.appendBigEndian((long) Integer.reverseBytes(note) << Byte.SIZE, Integer.BYTES + 1);
    log.appendVInt(to - from).append(bytes, from, to);
    INTS.set(notes, note + TO, intAt(notes, note + TO) + log.length() - start);
  }

  /** Completes a key's note, once it has all its records. */
  void close(byte[] notes, int note, int repeats) {
    int length = intAt(notes, note + TO);
    INTS.set(notes, note, repeats);
    INTS.set(notes, note + FROM, placed);
    INTS.set(notes, note + TO, placed);
    placed += length;
  }

  int bytes() {
    return log.length();
  }

  /** All records, given cursors over the first ones, whose notes are complete. */
  List<RecordCursor> after(List<RecordCursor> firsts, byte[] notes) {
    byte[] target = byKey.clear().reserve(placed + Long.BYTES);
    ArenaCursor entry = new ArenaCursor(log.array());
    for (int at = 0; at < log.length(); at = entry.end) {
      move(entry, at, notes, target);
    }
    return firsts.stream().<RecordCursor>map(Cursor::new).toList();
  }

  void clear() {
    placed = 0;
    log.clear();
  }

  private static void move(RecordCursor entry, int at, byte[] notes, byte[] target) {
    int note = intAt(entry.bytes, at);
    int place = intAt(notes, note + TO);
    entry.moveTo(at + Integer.BYTES);
    System.arraycopy(entry.bytes, entry.start, target, place, entry.end - entry.start);
    INTS.set(notes, note + TO, place + entry.end - entry.start);
  }

  private static int intAt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  private final class Cursor extends RecordCursor {
    private final RecordCursor firsts;
    private final BlockCursor values = new BlockCursor();
    private final Bytes record = new Bytes();
    private int repeatsLeft;

    Cursor(RecordCursor firsts) {
      this.firsts = firsts;
    }

    @Override
    boolean next() throws IOException {
      if (repeatsLeft > 0) {
        repeatsLeft--;
      } else if (values.next()) {
        takeValue();
      } else {
        return nextFirst();
      }
      repeatsKey = true;
      return true;
    }

    private boolean nextFirst() throws IOException {
      if (!firsts.next()) {
        return false;
      }
      moveTo(firsts);
      repeatsKey = false;
      repeatsLeft = intAt(bytes, end);
      values.over(byKey.array(), intAt(bytes, end + FROM), intAt(bytes, end + TO));
      return true;
    }

    /** A short record is changed in place. */
    private void takeValue() {
      int length = values.end - values.keyTo;
      if (bytes == record.array() && keyFrom == 2 && length <= Byte.MAX_VALUE) {
        bytes[1] = (byte) length;
        record.setLength(keyTo);
      } else {
        record.clear().appendVInt(keyTo - keyFrom).appendVInt(length);
        keyFrom = record.length();
        keyTo = record.append(firsts.bytes, firsts.keyFrom, firsts.keyTo).length();
        start = 0;
      }
      end = record.append(values.bytes, values.keyTo, values.end).length();
      if (bytes != record.array()) {
        bytes = record.array();
      }
    }
  }
}
