package io.mrspec.core.internal.batch;

import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.WritableComparator;

/**
 * Some values of one column, as bytes whose unsigned order is theirs: a text as it is, and any
 * other as its {@linkplain Vector#appendCell cell}. An object walks one list, a batch at a time.
 *
 * <pre>each value: [its length: 1 byte, or FF and 4 bytes][its bytes]</pre>
 */
public final class ValueList {
  /** Takes lists, and keeps none of their memory. */
  public interface Taker {
    void add(Bytes list) throws IOException;
  }

  static final int LONG = 0xFF;
  static final int MOST_LENGTH_BYTES = 1 + Integer.BYTES;

  public final int[] from = new int[KeyedBatch.CAPACITY];
  public final int[] to = new int[KeyedBatch.CAPACITY];

  private byte[] bytes = {};
  private int at;
  private int end;

  public static void append(byte[] value, int start, int stop, Bytes list) {
    int length = stop - start;
    list.setLength(putLength(length, list.reserve(MOST_LENGTH_BYTES), list.to()));
    list.append(value, start, stop);
  }

  /** Returns where the value's bytes go. */
  static int putLength(int length, byte[] list, int place) {
    if (length < LONG) {
      list[place] = (byte) length;
      return place + 1;
    }
    ByteBuffer.wrap(list).put(place, (byte) LONG).putInt(place + 1, length);
    return place + MOST_LENGTH_BYTES;
  }

  /** Returns the array in which the values lie. */
  public byte[] start(Bytes list) {
    bytes = list.array();
    at = list.from();
    end = list.to();
    return bytes;
  }

  /** Finds the next values, and returns how many: 0 at the end. */
  public int next() {
    byte[] list = bytes;
    int place = at;
    int count = 0;
    for (; count < from.length && place < end; count++) {
      int length = list[place++] & 0xFF;
      if (length == LONG) {
        length = WritableComparator.readInt(list, place);
        place += Integer.BYTES;
      }
      from[count] = place;
      place += length;
      to[count] = place;
    }
    at = place;
    return count;
  }
}
