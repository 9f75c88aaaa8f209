package io.mrspec.launcher.engine;

import io.mrspec.core.record.Bytes;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Writes {@link Segment}s into one local file, one after another. */
final class SegmentWriter implements Closeable {
  private static final int BUFFER_BYTES = 1 << 18;

  private final File file;
  private final FileChannel channel;
  private final Bytes buffer = new Bytes();
  private final List<Segment> segments = new ArrayList<>();
  private long flushed;
  private long segmentStart;
  private long recordCount;

  SegmentWriter(File file) throws IOException {
    this.file = file;
    Files.createDirectories(file.toPath().getParent());
    channel =
        FileChannel.open(
            file.toPath(),
            StandardOpenOption.CREATE,
            StandardOpenOption.TRUNCATE_EXISTING,
            StandardOpenOption.WRITE);
  }

  /** The buffer, to which a caller may append one record before it calls {@link #appended}. */
  Bytes buffer() {
    return buffer;
  }

  void appended() throws IOException {
    recordCount++;
    if (buffer.length() >= BUFFER_BYTES) {
      flush();
    }
  }

  void copy(RecordCursor records) throws IOException {
    while (records.next()) {
      if (records.end - records.start < BUFFER_BYTES) {
        buffer.append(records.bytes, records.start, records.end);
      } else {
        flush();
        write(records.bytes, records.start, records.end);
      }
      appended();
    }
  }

  /** Makes a segment of what was written since the last, unless that is nothing. */
  void endSegment(int partition) {
    long end = length();
    if (end > segmentStart) {
      segments.add(new Segment(file, partition, segmentStart, end));
    }
    segmentStart = end;
  }

  List<Segment> segments() {
    return segments;
  }

  long recordCount() {
    return recordCount;
  }

  long length() {
    return flushed + buffer.length();
  }

  void flush() throws IOException {
    write(buffer.array(), 0, buffer.length());
    buffer.clear();
  }

  /** In pieces, since the JDK copies each to a native buffer of its size, and keeps that. */
  private void write(byte[] bytes, int from, int to) throws IOException {
    for (int at = from; at < to; ) {
      at += channel.write(ByteBuffer.wrap(bytes, at, Math.min(to - at, 2 * BUFFER_BYTES)));
    }
    flushed += to - from;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
