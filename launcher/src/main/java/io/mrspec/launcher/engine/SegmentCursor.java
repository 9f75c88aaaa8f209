package io.mrspec.launcher.engine;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.function.LongConsumer;

/** Reads a {@link Segment}. */
final class SegmentCursor extends RecordCursor {
  /** Lets the header and the first words of a key be read at the very end of the data. */
  private static final int PADDING = 32;

  private final FileChannel channel;
  private final Segment segment;
  private final LongConsumer progress;
  private long position;
  private int filled;

  SegmentCursor(FileChannel channel, Segment segment, int bufferBytes, LongConsumer progress) {
    this.channel = channel;
    this.segment = segment;
    this.progress = progress;
    position = segment.from();
    bytes = new byte[(int) Math.min(bufferBytes, segment.length()) + PADDING];
  }

  @Override
  boolean next() throws IOException {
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
    System.arraycopy(bytes, at, bytes, 0, filled - at);
    filled -= at;
    end = 0;
    fill();
    if (filled == 0) {
      return false;
    }
    moveTo(0);
    if (end > filled) {
      bytes = Arrays.copyOf(bytes, end + PADDING);
      fill();
    }
    return true;
  }

  private void fill() throws IOException {
    int wanted = (int) Math.min(bytes.length - PADDING - filled, segment.to() - position);
    ByteBuffer room = ByteBuffer.wrap(bytes, filled, wanted);
    while (room.hasRemaining()) {
      int count = channel.read(room, position);
      if (count < 0) {
        throw new EOFException(segment.file() + " is shorter than it was written");
      }
      position += count;
    }
    filled += wanted;
    progress.accept(wanted);
  }
}
