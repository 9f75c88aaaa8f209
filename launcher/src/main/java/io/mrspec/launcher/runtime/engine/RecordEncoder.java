package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.OrderedKey;
import io.mrspec.launcher.usercode.quick.BytesOutput;
import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Serializes records in the layout of {@link RecordCursor}, with the common types done in line. */
final class RecordEncoder {
  private final Bytes target;
  private final BytesOutput stream;
  private final Class<?> keyClass;
  private final Class<?> valueClass;

  private final Form keyForm;
  private final Form valueForm;
  private final String whose;

  /** A message puts {@code whose} before "key" or "value". */
  RecordEncoder(Bytes target, Class<?> keyClass, Class<?> valueClass, String whose) {
    this.whose = whose;
    this.target = target;
    this.stream = new BytesOutput(target);
    this.keyClass = keyClass;
    this.valueClass = valueClass;
    keyForm = Form.of(keyClass);
    valueForm = Form.of(valueClass);
  }

  static RecordEncoder ofMapOutput(Bytes target, JobConf conf) {
    return new RecordEncoder(
        target, conf.getMapOutputKeyClass(), conf.getMapOutputValueClass(), "the map output");
  }

  /** Appends a record, and returns the length of its key and value. */
  int append(@Nullable Object key, @Nullable Object value) throws IOException {
    int start = target.length();
    target.appendBigEndian(0, 2);
    int keyLength = appendBare(key, value) - start - 2;
    int valueLength = target.length() - start - 2 - keyLength;
    if ((keyLength | valueLength) <= Byte.MAX_VALUE) {
      target.array()[start] = (byte) keyLength;
      target.array()[start + 1] = (byte) valueLength;
    } else {
      widenHeader(start, keyLength, valueLength);
    }
    return keyLength + valueLength;
  }

  /** Appends a key and a value without their lengths, and returns where the key ends. */
  int appendBare(@Nullable Object key, @Nullable Object value) throws IOException {
    if (key == null || key.getClass() != keyClass) {
      throw mismatch("key", key, keyClass);
    }
    if (value == null || value.getClass() != valueClass) {
      throw mismatch("value", value, valueClass);
    }
    write(keyForm, key);
    int keyEnd = target.length();
    write(valueForm, value);
    return keyEnd;
  }

  /** Whether a record is no more than the content of an {@link OrderedKey}. */
  boolean isContentAlone() {
    return keyForm == Form.ORDERED && valueForm == Form.NOTHING;
  }

  /** Does {@link #append} for such a record. */
  int appendContent(byte[] content, int from, int to) {
    int length = to - from;
    int keyLength = length + WritableUtils.getVIntSize(length);
    if (keyLength <= Byte.MAX_VALUE) {
      target.appendBigEndian(keyLength << 16 | length, 3);
    } else {
      target.appendVInt(keyLength).append(0).appendVInt(length);
    }
    target.append(content, from, to);
    return keyLength;
  }

  private void write(Form form, Object item) throws IOException {
    if (form == Form.ORDERED) {
      Bytes content = ((OrderedKey) item).bytes();
      target.appendVInt(content.length()).append(content);
    } else if (form == Form.TEXT) {
      Text text = (Text) item;
      target.appendVInt(text.getLength()).append(text.getBytes(), 0, text.getLength());
    } else if (form == Form.LONG) {
      target.appendBigEndian(((LongWritable) item).get(), Long.BYTES);
    } else if (form == Form.INT) {
      target.appendBigEndian(((IntWritable) item).get(), Integer.BYTES);
    } else if (form == Form.OTHER) {
      ((Writable) item).write(stream);
    }
  }

  private void widenHeader(int start, int keyLength, int valueLength) {
    int length = keyLength + valueLength;
    Bytes header =
        new Bytes(2 * RecordCursor.MAX_HEADER_BYTES).appendVInt(keyLength).appendVInt(valueLength);
    byte[] array = target.reserve(header.length());
    System.arraycopy(array, start + 2, array, start + header.length(), length);
    System.arraycopy(header.array(), 0, array, start, header.length());
    target.setLength(start + header.length() + length);
  }

  private IOException mismatch(String side, @Nullable Object item, Class<?> wanted) {
    String found = item == null ? "null" : "a " + item.getClass().getName();
    return new IOException(
        whose
            + " "
            + side
            + " is "
            + found
            + ", but must be exactly a "
            + wanted.getName()
            + (item == null
                ? "; for no " + side + ", use NullWritable"
                : "; see the job's 'types'"));
  }
}
