package io.mrspec.core.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.internal.bytes.EightBytes;
import java.util.Arrays;
import org.apache.hadoop.io.WritableUtils;

/**
 * A reusable run of bytes: either built up by appending after {@link #clear}, or a {@link #view} of
 * someone else's array, which must not be appended to. Bytes compare unsigned.
 */
public final class Bytes {
  private static final int SHORT_COPY = 4 * Long.BYTES;
  private static final int MAX_LONG_CHARACTERS = 20;
  private static final int EIGHT_DIGITS = 100_000_000;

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
    if (value <= -EIGHT_DIGITS || value >= EIGHT_DIGITS) {
      return appendLongDecimal(value);
    }
    byte[] target = reserve(MAX_LONG_CHARACTERS);
    target[to] = '-';
    to += (int) (value >>> 63);
    long digits = eightDigits(Math.abs(value));
    int zeros = Math.min(Long.numberOfTrailingZeros(digits) >>> 3, Long.BYTES - 1);
    EightBytes.put(target, to, (digits | EightBytes.repeat('0')) >>> (8 * zeros));
    to += Long.BYTES - zeros;
    return this;
  }

  /**
   * Appends {@code magnitude / 10^scale} if it has at most eight digits, with a 0 before its point.
   */
  boolean appendIfShort(long magnitude, int scale) {
    if (magnitude >= EIGHT_DIGITS || scale >= Long.BYTES) {
      return false;
    }
    byte[] target = reserve(MAX_LONG_CHARACTERS);
    long digits = eightDigits(magnitude);
    int zeros = Math.min(Long.numberOfTrailingZeros(digits) >>> 3, Long.BYTES - 1 - scale);
    long text = digits | EightBytes.repeat('0');
    int point = to + Long.BYTES - zeros - scale;
    EightBytes.put(target, to, text >>> (8 * zeros));
    EightBytes.put(target, point, text >>> (8 * (Long.BYTES - scale)) << 8 | '.');
    to = point + 1 + scale;
    return true;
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

  private Bytes appendLongDecimal(long value) {
    appendDecimal(value / EIGHT_DIGITS);
    long digits = eightDigits(Math.abs(value % EIGHT_DIGITS));
    EightBytes.put(reserve(Long.BYTES), to, digits | EightBytes.repeat('0'));
    to += Long.BYTES;
    return this;
  }

  /** One digit in each byte, found by halving all lanes at once: 4+4 digits, 2+2, then 1+1. */
  private static long eightDigits(long value) {
    long fours = value / 10_000 | (value % 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long twos = hundreds | (fours - 100 * hundreds) << 16;
    long tens = ((twos * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | (twos - 10 * tens) << 8;
  }

  private void grow(int count) {
    // Half as much again pays for the copy. One giant append gets only room for a little more.
    long needed = (long) to + count;
    long wanted = Math.max(needed + needed / 64, to * 3L / 2);
    own = Arrays.copyOf(array, (int) Math.min(wanted, Integer.MAX_VALUE - 8));
    array = own;
  }
}
