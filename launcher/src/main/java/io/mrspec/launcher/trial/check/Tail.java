package io.mrspec.launcher.trial.check;

import io.mrspec.launcher.trial.sample.Contents;
import io.mrspec.launcher.trial.sample.Selection;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.RecordReader;
import org.jspecify.annotations.Nullable;

/**
 * What follows the end of a {@code Text} or a {@code BytesWritable} in its array. It is a digit, so
 * that code which trims or parses the bytes still gets that far.
 */
enum Tail implements Selection.Filter {
  NONE(""),
  SEVEN("7"),
  FOUR("4");

  private static final int MAX_DEPTH = 4;

  private final String digits;

  Tail(String digits) {
    this.digits = digits;
  }

  @Override
  public boolean takes(RecordReader<?, ?> reader) throws IOException, InterruptedException {
    putOn(reader.getCurrentKey());
    putOn(reader.getCurrentValue());
    return true;
  }

  /** Gives this tail to an object and to all that it holds, and returns it. */
  <T> T putOn(T item) {
    putOn(item, 0);
    return item;
  }

  private void putOn(@Nullable Object item, int depth) {
    if (item instanceof Text text) {
      int length = text.getLength();
      byte[] whole = withTail(text);
      // Only this lets go of the array, so that the next is no longer than it need be.
      text.set(new byte[0]);
      text.set(whole);
      text.set(whole, 0, length);
    } else if (item instanceof BytesWritable bytes) {
      int length = bytes.getLength();
      byte[] whole = withTail(bytes);
      bytes.setCapacity(whole.length);
      bytes.set(whole, 0, whole.length);
      bytes.setSize(length);
    } else if (item != null && depth < MAX_DEPTH) {
      for (Object part : partsOf(item)) {
        putOn(part, depth + 1);
      }
    }
  }

  private static Collection<?> partsOf(Object item) {
    if (item instanceof ArrayWritable array && array.get() != null) {
      return Arrays.asList(array.get());
    }
    if (item instanceof Map<?, ?> map) {
      return map.values();
    }
    if (item instanceof Collection<?> parts) {
      return parts;
    }
    List<@Nullable Object> held = new ArrayList<>();
    for (Field field : Contents.fieldsOf(item)) {
      if (!field.getType().isPrimitive()) {
        held.add(Contents.valueOf(field, item));
      }
    }
    return held;
  }

  private byte[] withTail(BinaryComparable item) {
    byte[] whole = Arrays.copyOf(item.getBytes(), item.getLength() + digits.length());
    for (int index = 0; index < digits.length(); index++) {
      whole[item.getLength() + index] = (byte) digits.charAt(index);
    }
    return whole;
  }
}
