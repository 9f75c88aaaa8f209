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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Writes {@link Segment}s into local files, one after another. */
final class SegmentWriter implements Closeable {
  private static final int BUFFER_BYTES = 1 << 18;

  private static final int LARGE_BYTES = 4 * BUFFER_BYTES;

  private final IntFunction<File> fileOfPartition;
  private final Map<File, FileChannel> channels = new HashMap<>();
  private final Bytes buffer = new Bytes();
  private final List<Segment> segments = new ArrayList<>();
  private File file;
  private int partition;
  private long segmentStart;
  private boolean hasLargeRecords;
  private long length;
  private long recordCount;

  /** Puts all partitions in one file. */
  SegmentWriter(File file) {
    this(partition -> file);
  }

  SegmentWriter(IntFunction<File> fileOfPartition) {
    this.fileOfPartition = fileOfPartition;
    file = fileOfPartition.apply(0);
  }

  /** What is written from now on is a segment of this partition. */
  void startSegment(int number) throws IOException {
    partition = number;
    hasLargeRecords = false;
    file = fileOfPartition.apply(number);
    FileChannel open = channels.get(file);
    segmentStart = open == null ? 0 : open.position();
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

  /** Lists the segment, unless it is empty. */
  void endSegment() throws IOException {
    flush();
    FileChannel open = channels.get(file);
    if (open != null && open.position() > segmentStart) {
      segments.add(new Segment(file, partition, segmentStart, open.position(), hasLargeRecords));
    }
  }

  List<Segment> segments() {
    return segments;
  }

  long recordCount() {
    return recordCount;
  }

  /** The bytes of all the segments. */
  long length() {
    return length;
  }

  private void flush() throws IOException {
    write(buffer.array(), 0, buffer.length());
    buffer.clear();
  }

  /** In pieces, since the JDK copies each to a native buffer of its size, and keeps that. */
  private void write(byte[] bytes, int from, int to) throws IOException {
    for (int at = from; at < to; ) {
      at += channel().write(ByteBuffer.wrap(bytes, at, Math.min(to - at, 2 * BUFFER_BYTES)));
    }
    length += to - from;
    hasLargeRecords |= to - from > LARGE_BYTES;
  }

  private FileChannel channel() throws IOException {
    FileChannel channel = channels.get(file);
    if (channel == null) {
      Files.createDirectories(file.toPath().getParent());
      channel =
          FileChannel.open(
              file.toPath(),
              StandardOpenOption.CREATE,
              StandardOpenOption.TRUNCATE_EXISTING,
              StandardOpenOption.WRITE);
      channels.put(file, channel);
    }
    return channel;
  }

  @Override
  public void close() throws IOException {
    for (FileChannel channel : channels.values()) {
      channel.close();
    }
  }
}
