package io.mrspec.launcher.usercode.quick;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Stand-ins for methods of {@code Text}. Hadoop's way to and from a {@code String} goes through a
 * thread's coder and two buffers, which is a third of what a usual mapper does.
 */
public final class TextCalls {
  private static final float BYTES_PER_CHAR = UTF_8.newEncoder().averageBytesPerChar();
  private static final int MAX_CHARS = 1 << 20;
  private static final VarHandle BYTES = field("bytes", byte[].class);
  private static final VarHandle LENGTH = field("length", int.class);

  private TextCalls() {}

  public static String toString(Text text) {
    return text.getClass() == Text.class
        ? new String(text.getBytes(), 0, text.getLength(), UTF_8)
        : text.toString();
  }

  /** The array is new, and as long as Hadoop's would be: some programs use all of it. */
  public static void set(Text text, @Nullable String value) {
    if (value == null || text.getClass() != Text.class || value.length() > MAX_CHARS) {
      text.set(value);
      return;
    }
    byte[] bytes = value.getBytes(UTF_8);
    int capacity = (int) (value.length() * BYTES_PER_CHAR);
    while (capacity < bytes.length) {
      capacity = 2 * capacity + 1;
    }
    text.clear();
    BYTES.set(text, capacity == bytes.length ? bytes : Arrays.copyOf(bytes, capacity));
    LENGTH.set(text, bytes.length);
  }

  public static void write(Text text, DataOutput out) throws IOException {
    if (text.getClass() == Text.class && out instanceof BytesOutput own) {
      own.target.appendVInt(text.getLength()).append(text.getBytes(), 0, text.getLength());
    } else {
      text.write(out);
    }
  }

  public static void readFields(Text text, DataInput in) throws IOException {
    if (text.getClass() == Text.class && in instanceof BytesInput own && own.has(1)) {
      int length = own.bytes[own.at];
      if (length >= 0 && own.has(1 + length)) {
        text.set(own.bytes, own.at + 1, length);
        own.at += 1 + length;
        return;
      }
    }
    text.readFields(in);
  }

  private static VarHandle field(String name, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(Text.class, MethodHandles.lookup())
          .findVarHandle(Text.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this version of Hadoop has no Text." + name, e);
    }
  }
}
