package io.mrspec.launcher.runtime.engine;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * A sorted run of one partition's records: the bytes {@code [from, to)} of a local file. If it is
 * packed, those are the bytes that it would have unpacked.
 */
record Segment(
    File file,
    int partition,
    long from,
    long to,
    int longestKey,
    int longestRecord,
    boolean isPacked) {
  private static final int LARGE_BYTES = 1 << 20;

  boolean hasLargeRecords() {
    return longestRecord > LARGE_BYTES;
  }

  long length() {
    return to - from;
  }

  /**
   * Where a map puts a partition's segments, given its output file. If reducers run in turns, each
   * has a file of its own, and frees that space for the next.
   */
  static File fileOf(File output, int partition, Configuration conf) {
    return Tuning.reducesInTurns(conf) ? new File(output + "." + partition) : output;
  }

  static void writeIndex(List<Segment> segments, File index) throws IOException {
    ByteBuffer entries =
        ByteBuffer.allocate(segments.size() * (3 * Integer.BYTES + 2 * Long.BYTES));
    segments.forEach(
        segment ->
            entries
                .putInt(segment.partition)
                .putLong(segment.from)
                .putLong(segment.to)
                .putInt(segment.longestKey)
                .putInt(segment.longestRecord));
    Files.write(index.toPath(), entries.array());
  }

  static List<Segment> readIndex(File index, File output, Configuration conf) throws IOException {
    ByteBuffer entries = ByteBuffer.wrap(Files.readAllBytes(index.toPath()));
    List<Segment> segments = new ArrayList<>();
    while (entries.hasRemaining()) {
      int partition = entries.getInt();
      segments.add(
          new Segment(
              fileOf(output, partition, conf),
              partition,
              entries.getLong(),
              entries.getLong(),
              entries.getInt(),
              entries.getInt(),
              false));
    }
    return segments;
  }
}
