package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import net.jpountz.lz4.LZ4BlockOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes {@link Segment}s into local files, one after another. */
final class SegmentWriter implements Closeable {
  private static final int BUFFER_BYTES = 1 << 18;

  /** The most to read or write at once: the JDK copies it to a native buffer, and keeps that. */
  static final int PIECE_BYTES = 2 * BUFFER_BYTES;

  private final IntFunction<File> fileOfPartition;
  private final Map<File, FileChannel> channels = new HashMap<>();
  private final Bytes buffer = new Bytes();
  private final List<Segment> segments = new ArrayList<>();
  private final boolean packs;
  private @Nullable LZ4BlockOutputStream packed;
  private File file;
  private int partition;
  private long segmentStart;
  private int longestKey;
  private int longestRecord;
  private long length;
  private long lengthBeforeSegment;
  private long recordCount;

  SegmentWriter(IntFunction<File> fileOfPartition, boolean packs) {
    this.packs = packs;
    this.fileOfPartition = fileOfPartition;
    file = fileOfPartition.apply(0);
  }

  /** What is written from now on is a segment of this partition. */
  void startSegment(int number) throws IOException {
    partition = number;
    lengthBeforeSegment = length;
    longestKey = 0;
    longestRecord = 0;
    file = fileOfPartition.apply(number);
    FileChannel open = channels.get(file);
    segmentStart = open == null ? 0 : open.position();
  }

  void copy(RecordCursor records) throws IOException {
    while (records.next()) {
      recordCount++;
      longestKey = Math.max(longestKey, records.keyTo - records.keyFrom);
      longestRecord = Math.max(longestRecord, records.end - records.start);
      if (records.end - records.start >= BUFFER_BYTES) {
        flush();
        write(records.bytes, records.start, records.end);
      } else if (buffer.append(records.bytes, records.start, records.end).length()
          >= BUFFER_BYTES) {
        flush();
      }
    }
  }

  /** Lists the segment, unless it is empty. */
  void endSegment() throws IOException {
    flush();
    if (packed != null) {
      packed.finish();
      packed = null;
    }
    if (length > lengthBeforeSegment) {
      long end = segmentStart + length - lengthBeforeSegment;
      segments.add(
          new Segment(file, partition, segmentStart, end, longestKey, longestRecord, packs));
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

  private void write(byte[] bytes, int from, int to) throws IOException {
    if (packs && to > from) {
      packed = packed == null ? PackedSegments.writer(channel()) : packed;
      packed.write(bytes, from, to - from);
    } else {
      for (int at = from; at < to; ) {
        at += channel().write(ByteBuffer.wrap(bytes, at, Math.min(to - at, PIECE_BYTES)));
      }
    }
    length += to - from;
  }

  private FileChannel channel() throws IOException {
    FileChannel channel = channels.get(file);
    if (channel == null) {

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
