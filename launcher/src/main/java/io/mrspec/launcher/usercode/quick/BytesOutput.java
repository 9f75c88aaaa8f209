package io.mrspec.launcher.usercode.quick;

import io.mrspec.core.record.Bytes;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;

/**
 * Appends to some {@link Bytes}, without locks. It is a {@code DataOutputStream}, since some
 * classes cast to that.
 */
public final class BytesOutput extends DataOutputStream {
  final Bytes target;

  public BytesOutput(Bytes target) {
    super(
        new OutputStream() {
          @Override
          public void write(int value) {
            target.append(value);
          }

          @Override
          public void write(byte[] bytes, int from, int length) {
            target.append(
                bytes, from, Objects.checkFromIndexSize(from, length, bytes.length) + length);
          }
        });
    this.target = target;
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  public void write(int value) {
    target.append(value);
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  public void write(byte[] bytes, int from, int length) {
    target.append(bytes, from, Objects.checkFromIndexSize(from, length, bytes.length) + length);
  }

  /** Stand-ins for {@code DataOutput}. The stream's own methods are final, and slow. */
  public static final class Calls {
    private Calls() {}

    public static void writeByte(DataOutput out, int value) throws IOException {
      if (!appended(out, value, Byte.BYTES)) {
        out.writeByte(value);
      }
    }

    public static void writeInt(DataOutput out, int value) throws IOException {
      if (!appended(out, value, Integer.BYTES)) {
        out.writeInt(value);
      }
    }

    public static void writeLong(DataOutput out, long value) throws IOException {
      if (!appended(out, value, Long.BYTES)) {
        out.writeLong(value);
      }
    }

    public static void writeDouble(DataOutput out, double value) throws IOException {
      if (!appended(out, Double.doubleToLongBits(value), Long.BYTES)) {
        out.writeDouble(value);
      }
    }

    public static void writeUTF(DataOutput out, String text) throws IOException {
      if (!(out instanceof BytesOutput own && appendedAscii(own.target, text))) {
        out.writeUTF(text);
      }
    }

    private static boolean appended(DataOutput out, long value, int count) {
      if (out instanceof BytesOutput own) {
        own.target.appendBigEndian(value, count);
        return true;
      }
      return false;
    }

    private static boolean appendedAscii(Bytes target, String text) {
      int length = text.length();
      if (length > Character.MAX_VALUE) {
        return false;
      }
      byte[] bytes = target.appendBigEndian(length, Short.BYTES).reserve(length);
      int start = target.to();
      int seen = 0;
      for (int at = 0; at < length; at++) {
        char next = text.charAt(at);
        // A NUL takes two bytes.
        seen |= next | (next - 1);
        bytes[start + at] = (byte) next;
      }
      boolean isAscii = (seen & ~Byte.MAX_VALUE) == 0;
      target.setLength(target.length() + (isAscii ? length : -Short.BYTES));
      return isAscii;
    }
  }
}
