package io.mrspec.core.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.internal.bytes.EightDigits;
import java.util.Arrays;
import org.apache.hadoop.io.WritableUtils;

/**
 * A reusable run of bytes: either built up by appending after {@link #clear}, or a {@link #view} of
 * someone else's array, which must not be appended to. Bytes compare unsigned.
 */
public final class Bytes {
  private static final int SHORT_COPY = 4 * Long.BYTES;

  private byte[] own;
  private byte[] array;
  private int from;
  private int to;

  public Bytes() {
    this(64);
  }

  public Bytes(int capacity) {
    own = new byte[capacity];
    array = own;
  }

  /** The array that holds the bytes. Appending may replace it. */
  public byte[] array() {
    return array;
  }

  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  public int length() {
    return to - from;
  }

  /** Stands for {@code [from, to)} of an array, without a copy. */
  public Bytes view(byte[] bytes, int from, int to) {
    // Storing a reference costs a write barrier, and the array seldom changes.
    if (array != bytes) {
      array = bytes;
    }
    this.from = from;
    this.to = to;
    return this;
  }

  /** Becomes empty, and ready for appending from index 0 of its own array. */
  public Bytes clear() {
    return view(own, 0, 0);
  }

  /** Takes as its own the first {@code length} bytes, which may have been written in place. */
  public void setLength(int length) {
    to = from + length;
  }

  /** Makes room to append {@code count} bytes, and returns the array to write them to. */
  public byte[] reserve(int count) {
    if (array.length - to < count) {
      grow(count);
    }
    return array;
  }

  public Bytes append(int oneByte) {
    reserve(1)[to++] = (byte) oneByte;
    return this;
  }

  public Bytes append(byte[] source, int start, int end) {
    int length = end - start;
    byte[] target = reserve(length + SHORT_COPY);
    if (length <= SHORT_COPY && start <= source.length - SHORT_COPY) {
      // Four words cost less than a call that branches on the length.
      for (int done = 0; done < SHORT_COPY; done += Long.BYTES) {
        EightBytes.put(target, to + done, EightBytes.word(source, start + done));
      }
    } else {
      System.arraycopy(source, start, target, to, length);
    }
    to += length;
    return this;
  }

  public Bytes append(Bytes other) {
    return append(other.array, other.from, other.to);
  }

  /** Appends text as UTF-8. */
  public Bytes append(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    return append(encoded, 0, encoded.length);
  }

  /** Appends the low {@code count} bytes of a number, 1 to 8, the most significant first. */
  public Bytes appendBigEndian(long value, int count) {
    EightBytes.put(reserve(Long.BYTES), to, Long.reverseBytes(value << (64 - 8 * count)));
    to += count;
    return this;
  }

  /** Appends a number as {@link Long#toString(long)} writes it. */
  public Bytes appendDecimal(long value) {
    if (EightDigits.fits(value, 0)) {
      to = EightDigits.put(value, 0, true, reserve(EightDigits.ROOM), to);
      return this;
    }
    appendDecimal(value / EightDigits.LIMIT);
    EightBytes.put(
        reserve(Long.BYTES), to, EightDigits.padded(Math.abs(value % EightDigits.LIMIT)));
    to += Long.BYTES;
    return this;
  }

  /** Appends a length as {@code WritableUtils.writeVInt} does. */
  public Bytes appendVInt(int length) {
    if (length <= Byte.MAX_VALUE) {
      return append(length);
    }
    int count = WritableUtils.getVIntSize(length) - 1;
    return append(-112 - count).appendBigEndian(length, count);
  }

  /** Flips every bit from index {@code start} on, which reverses the order of prefix-free bytes. */
  public Bytes invertFrom(int start) {
    for (int at = start; at < to; at++) {
      array[at] = (byte) ~array[at];
    }
    return this;
  }

  public int compare(Bytes other) {
    return Arrays.compareUnsigned(array, from, to, other.array, other.from, other.to);
  }

  public boolean sameAs(Bytes other) {
    int length = length();
    if (length != other.length()) {
      return false;
    }
    if (length <= 2 * Long.BYTES) {
      return ((wordAt(0) ^ other.wordAt(0)) | (wordAt(Long.BYTES) ^ other.wordAt(Long.BYTES))) == 0;
    }
    return Arrays.equals(array, from, to, other.array, other.from, other.to);
  }

  /**
   * The eight bytes from an index on, as {@link EightBytes} reads them, with zeros past the end.
   */
  public long wordAt(int index) {
    return EightBytes.word(array, from + index, to);
  }

  public byte byteAt(int index) {
    return array[from + index];
  }

  /** Whether it starts with some ASCII text. */
  public boolean startsWith(String ascii) {
    int same = 0;
    while (same < ascii.length() && same < length() && byteAt(same) == ascii.charAt(same)) {
      same++;
    }
    return same == ascii.length();
  }

  /** Whether it holds nothing but ASCII digits. */
  public boolean isDigits() {
    // Most are short, and need no loop.
    long others = nonDigitsAt(0) | nonDigitsAt(Long.BYTES);
    for (int index = 2 * Long.BYTES; index < length(); index += Long.BYTES) {
      others |= nonDigitsAt(index);
    }
    return others == 0;
  }

  public byte[] toArray() {
    return Arrays.copyOfRange(array, from, to);
  }

  /** The bytes, read as UTF-8. */
  @Override
  public String toString() {
    return new String(array, from, length(), UTF_8);
  }

  private long nonDigitsAt(int index) {
    return (EightBytes.marksDigits(wordAt(index)) ^ EightBytes.TOP_BITS)
        & EightBytes.firstBytes(length() - index);
  }

  private void grow(int count) {
    // Half as much again pays for the copy. One giant append gets only room for a little more.
    long needed = (long) to + count;
    long wanted = Math.max(needed + needed / 64, to * 3L / 2);
    own = Arrays.copyOf(array, (int) Math.min(wanted, Integer.MAX_VALUE - 8));
    array = own;
  }
}
