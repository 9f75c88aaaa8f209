package io.mrspec.launcher.usercode.quick;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrspec.core.internal.bytes.EightBytes;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Reads a part of an array, without locks. It is a {@code DataInputStream}, since some classes cast
 * to that.
 */
public final class BytesInput extends DataInputStream {
  byte[] bytes = new byte[0];
  int at;
  private int to;
  private int mark;

  public BytesInput() {
    super(InputStream.nullInputStream());
    in = new Source();
  }

  /** Starts again, on {@code [from, until)}. */
  public BytesInput over(byte[] array, int from, int until) {
    // Storing a reference costs a write barrier, and the array seldom changes.
    if (bytes != array) {
      bytes = array;
    }
    at = from;
    mark = from;
    to = until;
    return this;
  }

  boolean has(int count) {
    return to - at >= count;
  }

  /** A signed number of 1 to 8 bytes, which it must have. */
  long next(int count) {
    long word = Long.reverseBytes(EightBytes.word(bytes, at, at + count));
    at += count;
    return word >> (Long.SIZE - Byte.SIZE * count);
  }

  private final class Source extends InputStream {
    @Override
    public int read() {
      return at < to ? bytes[at++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int from, int length) {
      int count = Math.min(length, to - at);
      System.arraycopy(bytes, at, into, from, count);
      at += count;
      return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public int available() {
      return to - at;
    }

    @Override
    public boolean markSupported() {
      return true;
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    public void mark(int limit) {
      mark = at;
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    public void reset() {
      at = mark;
    }
  }

  /** Stand-ins for {@code DataInput}. The stream's own methods are final, and slow. */
  public static final class Calls {
    private Calls() {}

    public static byte readByte(DataInput in) throws IOException {
      return in instanceof BytesInput own && own.has(1) ? own.bytes[own.at++] : in.readByte();
    }

    public static int readInt(DataInput in) throws IOException {
      return in instanceof BytesInput own && own.has(Integer.BYTES)
          ? (int) own.next(Integer.BYTES)
          : in.readInt();
    }

    public static long readLong(DataInput in) throws IOException {
      return in instanceof BytesInput own && own.has(Long.BYTES)
          ? own.next(Long.BYTES)
          : in.readLong();
    }

    public static double readDouble(DataInput in) throws IOException {
      return in instanceof BytesInput own && own.has(Long.BYTES)
          ? Double.longBitsToDouble(own.next(Long.BYTES))
          : in.readDouble();
    }

    public static String readUTF(DataInput in) throws IOException {
      if (in instanceof BytesInput own && own.has(Short.BYTES)) {
        int length = (char) own.next(Short.BYTES);
        if (own.has(length) && EightBytes.isAscii(own.bytes, own.at, own.at + length)) {
          own.at += length;
          return new String(own.bytes, own.at - length, length, ISO_8859_1);
        }
        own.at -= Short.BYTES;
      }
      return in.readUTF();
    }
  }
}
