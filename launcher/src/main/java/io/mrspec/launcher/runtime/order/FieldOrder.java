package io.mrspec.launcher.runtime.order;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.SortBytesComparator;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;

/**
 * The steps of which {@link OrderCompiler} makes a key's sort bytes. Those of a field that descends
 * are inverted.
 *
 * <pre>
 * number: big-endian, with negatives first
 * bytes:  [each 0 as 1 1, and each 1 as 1 2][0], or as they are if they come last and ascend
 * cut:    the same, with 0 1 before none or a first 0; a negative length is [0 0][that length]
 * string: the same, of one byte for each ASCII char and three for any other
 * </pre>
 */
abstract class FieldOrder extends SortBytesComparator {
  private static final int ESCAPE = 1;

  /** The field of bytes or chars that is being added. */
  final Bytes run = new Bytes();

  FieldOrder() {
    super(Text.class);
  }

  static long signed(byte[] key, int place, int bytes) {
    return bytes == 1 ? key[place] : bitsAt(key, place) >> (Long.SIZE - Byte.SIZE * bytes);
  }

  static long unsigned(byte[] key, int place, int bytes) {
    return bitsAt(key, place) >>> (Long.SIZE - Byte.SIZE * bytes);
  }

  static long flag(byte[] key, int place, int bytes) {
    return signed(key, place, bytes) == 0 ? 0 : 1;
  }

  static long variableSize(byte[] key, int place, int bytes) {
    return WritableUtils.decodeVIntSize((byte) signed(key, place, bytes));
  }

  static long variable(byte[] key, int place, int bytes) {
    int more = (int) variableSize(key, place, bytes) - 1;
    if (more == 0) {
      return key[place];
    }
    long magnitude = unsigned(key, place + 1, more);
    return WritableUtils.isNegativeVInt(key[place]) ? ~magnitude : magnitude;
  }

  static void addInt(Bytes out, long value) {
    out.appendBigEndian(value ^ Integer.MIN_VALUE, Integer.BYTES);
  }

  static void addLong(Bytes out, long value) {
    out.appendBigEndian(value ^ Long.MIN_VALUE, Long.BYTES);
  }

  /** All NaNs are one. */
  static void addFloat(Bytes out, long value) {
    int bits = Float.floatToIntBits(Float.intBitsToFloat((int) value));
    addInt(out, bits ^ (bits >> 31 >>> 1));
  }

  static void addDouble(Bytes out, long value) {
    long bits = Double.doubleToLongBits(Double.longBitsToDouble(value));
    addLong(out, bits ^ (bits >> 63 >>> 1));
  }

  static void viewBytes(Bytes into, byte[] key, int place, int length) {
    int from = Math.min(key.length, place);
    into.view(key, from, from + Math.max(0, Math.min(key.length - from, length)));
  }

  /** Those of negative lengths come before all others, the least first. */
  static void viewCutBytes(Bytes into, byte[] key, int place, int length) {
    viewBytes(into, key, place, length);
    int from = into.from();
    int to = into.to();
    if (length < 0) {
      into.clear().append(0).append(0).appendBigEndian(length, Integer.BYTES);
    } else if (from == to || key[from] == 0) {
      into.clear().append(0).append(1).append(key, from, to);
    }
  }

  static void viewString(Bytes into, byte[] key, int place, int length) throws IOException {
    viewBytes(into, key, place, length);
    if (!isAscii(into)) {
      spell(Text.decode(key, place, length), into);
    }
  }

  static void viewModifiedUtf8(Bytes into, byte[] key, int place, int length) throws IOException {
    viewBytes(into, key, place, length);
    if (!isAscii(into)) {
      var stored = new ByteArrayInputStream(key, place - Short.BYTES, length + Short.BYTES);
      spell(new DataInputStream(stored).readUTF(), into);
    }
  }

  static void addOpen(Bytes out, Bytes run) {
    out.append(run);
  }

  static void addClosed(Bytes out, Bytes run) {
    byte[] bytes = run.array();
    int at = run.from();
    for (int low; (low = EightBytes.firstBelow(ESCAPE + 1, bytes, at, run.to())) < run.to(); ) {
      out.append(bytes, at, low).append(ESCAPE).append(bytes[low] + 1);
      at = low + 1;
    }
    out.append(bytes, at, run.to()).append(0);
  }

  private static long bitsAt(byte[] key, int place) {
    return Long.reverseBytes(EightBytes.word(key, place, key.length));
  }

  private static boolean isAscii(Bytes text) {
    return EightBytes.isAscii(text.array(), text.from(), text.to());
  }

  /** Strings are in the order of their chars, which is not that of their UTF-8. */
  private static void spell(String text, Bytes into) {
    into.clear();
    for (int index = 0; index < text.length(); index++) {
      int next = text.charAt(index);
      into.appendBigEndian(next < 0x80 ? next : 0x800000 | next, next < 0x80 ? 1 : 3);
    }
  }
}
