package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Segment}. Its buffer never grows: a larger record is held only while needed. */
final class SegmentCursor extends RecordCursor {
  /** Lets the header and the first words of a key be read at the very end of the data. */
  private static final int PADDING = 32;

  private final byte[] buffer;
  private final Bytes largeRecord = new Bytes();
  private final FileChannel channel;
  private final Segment segment;
  private final LongConsumer progress;
  private final @Nullable InputStream packed;
  private long position;
  private int filled;

  SegmentCursor(FileChannel channel, Segment segment, int bufferBytes, LongConsumer progress) {
    this.channel = channel;
    this.segment = segment;
    this.progress = progress;
    position = segment.from();
    packed = segment.isPacked() ? PackedSegments.reader(channel, position) : null;
    buffer = new byte[(int) Math.min(bufferBytes, segment.length()) + PADDING];
    bytes = buffer;
  }

  @Override
  boolean next() throws IOException {
    boolean found = nextKey();
    readValue(largeRecord);
    return found;
  }

  @Override
  void readValue(Bytes room) throws IOException {
    if (end > filled) {
      byte[] whole = room.clear().reserve(end + PADDING);
      System.arraycopy(bytes, 0, whole, 0, filled);
      bytes = whole;
      fill(end);
    }
  }

  @Override
  boolean nextKey() throws IOException {
    int at = end;
    if (filled - at >= MAX_HEADER_BYTES) {
      moveTo(at);
      if (end <= filled) {
        return true;
      }
    }
    return nextAcrossRefill(at);
  }

  private boolean nextAcrossRefill(int at) throws IOException {
    System.arraycopy(bytes, at, buffer, 0, filled - at);
    bytes = buffer;
    filled -= at;
    end = 0;
    fill(buffer.length - PADDING);
    if (filled == 0) {
      return false;
    }
    moveTo(0);
    if (keyTo > filled) {
      // A short value comes along, which spares the key a second copy.
      int until = end - keyTo < buffer.length ? end : keyTo;
      bytes = Arrays.copyOf(bytes, until + PADDING);
      fill(until);
    }
    return true;
  }

  private void fill(int until) throws IOException {
    int wanted = (int) Math.min(until - filled, segment.to() - position);
    for (int left = wanted, count; left > 0; left -= count) {
      int piece = Math.min(left, SegmentWriter.PIECE_BYTES);
      int at = filled + wanted - left;
      count =
          packed != null
              ? packed.read(bytes, at, piece)
              : channel.read(ByteBuffer.wrap(bytes, at, piece), position);
      if (count < 0) {
        throw new EOFException(segment.file() + " is shorter than it was written");
      }
      position += count;
    }
    filled += wanted;
    progress.accept(wanted);
  }
}
