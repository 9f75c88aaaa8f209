package io.mrspec.launcher.command;

import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.streaming.io.TextInputWriter;
import org.jspecify.annotations.Nullable;

/** Streaming's lines, but as in a job's text a {@code NullWritable} is left out, with its tab. */
public final class RecordLines extends TextInputWriter {
  private Object key = NullWritable.get();

  /** Something that is written as the key now is, whatever becomes of the key. */
  static Object copyOf(Object key) {
    if (key instanceof BytesWritable bytes) {
      return new BytesWritable(bytes.copyBytes());
    }
    return key instanceof Text text ? new Text(text) : isNothing(key) ? key : key.toString();
  }

  @Override
  public void writeKey(Object next) {
    key = next;
  }

  @Override
  public void writeValue(Object value) throws IOException {
    if (!isNothing(key) && !isNothing(value)) {
      super.writeKey(key);
    }
    Object last = isNothing(value) ? key : value;
    super.writeValue(isNothing(last) ? "" : last);
  }

  private static boolean isNothing(@Nullable Object item) {
    return item == null || item instanceof NullWritable;
  }
}
