package io.mrspec.launcher.trial.sample;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A key or a value as it was when it was written. It outlives the object, which its writer will
 * refill, and the class loader of its task.
 *
 * @param bytes what its {@code write} gave; none if it is no {@code Writable}
 * @param type the name of its class, or {@link #NULL}
 * @param text what it prints as; what it holds, if it has no {@code toString}
 * @param contents its {@link Contents}, if its class is custom
 */
public record Item(ByteBuffer bytes, String type, String text, String contents) {
  public static final String NULL = "null";

  /** A sample holds several copies of what it keeps, so it passes over anything larger. */
  private static final int MAX_BYTES = 1 << 20;

  private static final ByteBuffer NO_BYTES = ByteBuffer.allocate(0);

  /** Keeps all that is known of an object. {@code buffer} is room to work in. */
  static Item of(@Nullable Object item, DataOutputBuffer buffer) throws IOException {
    if (!(item instanceof Writable writable)) {
      return printed(item);
    }
    ByteBuffer bytes = ByteBuffer.wrap(serialize(writable, buffer));
    String contents = Contents.isCustom(item.getClass()) ? Contents.of(item) : "";
    boolean printsContents = !contents.isEmpty() && !Contents.hasText(item.getClass());
    String text = printsContents ? contents : textOf(item);
    return new Item(bytes, item.getClass().getName(), text, contents);
  }

  /** Keeps only the bytes, of an object that will not be shown. */
  static Item unprinted(@Nullable Object item, DataOutputBuffer buffer) throws IOException {
    return item instanceof Writable writable
        ? new Item(ByteBuffer.wrap(serialize(writable, buffer)), item.getClass().getName(), "", "")
        : printed(item);
  }

  /** For an object that a law has made up. */
  public static Item of(Object item) throws IOException {
    return of(item, new DataOutputBuffer());
  }

  /** Keeps only the text, of an object that a run would never serialize. */
  static Item printed(@Nullable Object item) {
    return new Item(NO_BYTES, item == null ? NULL : item.getClass().getName(), textOf(item), "");
  }

  static boolean isTooLarge(@Nullable Object item) throws IOException {
    return sizeOf(item) > MAX_BYTES;
  }

  /** About how many bytes it writes, found without a copy; 0 if it is no {@code Writable}. */
  static int sizeOf(@Nullable Object item) throws IOException {
    if (item instanceof BinaryComparable bytes) {
      return bytes.getLength();
    }
    DataOutputStream counted = new DataOutputStream(OutputStream.nullOutputStream());
    if (item instanceof Writable writable) {
      writable.write(counted);
    }
    return counted.size();
  }

  public static byte[] serialize(Writable item, DataOutputBuffer buffer) throws IOException {
    item.write(buffer.reset());
    return Arrays.copyOf(buffer.getData(), buffer.getLength());
  }

  public static String textOf(@Nullable Object item) {
    if (item == null || item instanceof NullWritable) {
      return "";
    }
    if (item.getClass() == BytesWritable.class) {
      // The text of its toString, which formats each byte on its own.
      BytesWritable bytes = (BytesWritable) item;
      return HexFormat.ofDelimiter(" ").formatHex(bytes.getBytes(), 0, bytes.getLength());
    }
    try {
      return Contents.hasText(item.getClass()) && !(item instanceof Map<?, ?>)
          ? String.valueOf(item.toString())
          : Contents.of(item);
    } catch (RuntimeException e) {
      return Contents.of(item);
    }
  }

  /** The serialized form, to be read and not changed. */
  @SuppressWarnings("ByteBufferBackingArray") // the buffer wraps a whole array
  public byte[] array() {
    return bytes.array();
  }

  /** That of its text or of its bytes, whichever is longer. */
  int length() {
    return Math.max(text.length(), bytes.limit());
  }

  public boolean hasBytesOf(Item other) {
    return bytes.equals(other.bytes);
  }

  /** A new, empty object of this item's class, from the sandbox's class loader. */
  public Writable blank(Sandbox sandbox) {
    Class<?> loaded = sandbox.conf().getClassByNameOrNull(type);
    return loaded == NullWritable.class
        ? NullWritable.get()
        : (Writable) ReflectionUtils.newInstance(loaded, sandbox.conf());
  }

  /** A new object that has read this item's bytes. */
  public Writable copy(Sandbox sandbox) throws IOException {
    return read(array(), blank(sandbox));
  }

  /** Fills an object from bytes, and returns it. */
  public static Writable read(byte[] serialized, Writable into) throws IOException {
    into.readFields(new DataInputStream(new ByteArrayInputStream(serialized)));
    return into;
  }
}
