package io.mrspec.launcher.engine;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** A sorted run of one partition's records: the bytes {@code [from, to)} of a local file. */
record Segment(File file, int partition, long from, long to) {
  long length() {
    return to - from;
  }

  static void writeIndex(List<Segment> segments, File index) throws IOException {
    ByteBuffer entries = ByteBuffer.allocate(segments.size() * (Integer.BYTES + 2 * Long.BYTES));
    segments.forEach(
        segment -> entries.putInt(segment.partition).putLong(segment.from).putLong(segment.to));
    Files.write(index.toPath(), entries.array());
  }

  static List<Segment> readIndex(File index, File file) throws IOException {
    ByteBuffer entries = ByteBuffer.wrap(Files.readAllBytes(index.toPath()));
    List<Segment> segments = new ArrayList<>();
    while (entries.hasRemaining()) {
      segments.add(new Segment(file, entries.getInt(), entries.getLong(), entries.getLong()));
    }
    return segments;
  }
}
