package io.mrspec.launcher.usercode.quick;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.WritableUtils;

/**
 * Stand-ins for the numbers of {@code WritableUtils}, which go a byte at a time.
 *
 * <pre>
 * from -112 to 127: [the number: 1 byte]
 * greater:          [-112 - count][the number: count bytes, big-endian]
 * less:             [-120 - count][its complement]
 * </pre>
 */
public final class VariableLengthCalls {
  private static final int LEAST_ALONE = -112;
  private static final int OF_NEGATIVES = -120;

  private VariableLengthCalls() {}

  public static void writeVInt(DataOutput out, int value) throws IOException {
    writeVLong(out, value);
  }

  public static void writeVLong(DataOutput out, long value) throws IOException {
    if (!(out instanceof BytesOutput own)) {
      WritableUtils.writeVLong(out, value);
    } else if (value >= LEAST_ALONE && value <= Byte.MAX_VALUE) {
      own.target.append((int) value);
    } else {
      long sign = value >> (Long.SIZE - 1);
      int count = Long.BYTES - Long.numberOfLeadingZeros(value ^ sign) / Byte.SIZE;
      own.target
          .append(LEAST_ALONE - count + ((int) sign & (OF_NEGATIVES - LEAST_ALONE)))
          .appendBigEndian(value ^ sign, count);
    }
  }

  public static int readVInt(DataInput in) throws IOException {
    return in instanceof BytesInput own && own.has(1) && own.bytes[own.at] >= LEAST_ALONE
        ? own.bytes[own.at++]
        : WritableUtils.readVInt(in);
  }

  public static long readVLong(DataInput in) throws IOException {
    if (in instanceof BytesInput own && own.has(1)) {
      int first = own.bytes[own.at];
      if (first >= LEAST_ALONE) {
        own.at++;
        return first;
      }
      int count = ((LEAST_ALONE - 1 - first) & (Long.BYTES - 1)) + 1;
      if (own.has(1 + count)) {
        own.at++;
        long sign = ((long) first - OF_NEGATIVES) >> (Long.SIZE - 1);
        return (own.next(count) & -1L >>> (Long.SIZE - Byte.SIZE * count)) ^ sign;
      }
    }
    return WritableUtils.readVLong(in);
  }
}
