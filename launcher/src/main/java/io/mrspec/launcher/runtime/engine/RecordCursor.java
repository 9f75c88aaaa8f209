package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;

/**
 * Walks serialized records. In memory and in spill files alike a record is laid out as in Hadoop's
 * IFile: {@code [key length: vint][value length: vint][key][value]}. The fields describe the
 * current record, until the next call of {@link #next}.
 */
public abstract class RecordCursor {
  /** The most that the two lengths can take. */
  static final int MAX_HEADER_BYTES = 10;

  byte[] bytes = new byte[0];
  int start;
  int keyFrom;
  int keyTo;
  int end;

  /** Whether the key is known to have the bytes of the one before. */
  boolean repeatsKey;

  abstract boolean next() throws IOException;

  /** As {@link #next}, but may leave a large value for {@link #readValue}, which must follow. */
  boolean nextKey() throws IOException {
    return next();
  }

  /** Makes the record whole, in {@code room} if it is too large for the cursor's own memory. */
  void readValue(Bytes room) throws IOException {}

  /** Points at the record that starts at {@code at} in {@link #bytes}. */
  final void moveTo(int at) {
    int keyLength = bytes[at];
    int valueLength = bytes[at + 1];
    start = at;
    if ((keyLength | valueLength) >= 0) {
      keyFrom = at + 2;
    } else {
      int second = at + WritableUtils.decodeVIntSize(bytes[at]);
      keyLength = lengthAt(at);
      valueLength = lengthAt(second);
      keyFrom = second + WritableUtils.decodeVIntSize(bytes[second]);
    }
    keyTo = keyFrom + keyLength;
    end = keyTo + valueLength;
  }

  /** Points at another cursor's record. */
  final void moveTo(RecordCursor other) {
    if (bytes != other.bytes) {
      bytes = other.bytes;
    }
    start = other.start;
    keyFrom = other.keyFrom;
    keyTo = other.keyTo;
    end = other.end;
  }

  private int lengthAt(int at) {
    try {
      return WritableComparator.readVInt(bytes, at);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
