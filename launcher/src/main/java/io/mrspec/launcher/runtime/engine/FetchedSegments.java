package io.mrspec.launcher.runtime.engine;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.IFileInputStream;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.reduce.MapHost;
import org.apache.hadoop.mapreduce.task.reduce.MapOutput;
import org.apache.hadoop.mapreduce.task.reduce.MergeManager;
import org.apache.hadoop.mapreduce.task.reduce.ShuffleClientMetrics;
import org.jspecify.annotations.Nullable;

/**
 * Takes what Hadoop's fetchers bring, and keeps each map's part as a {@link Segment} on a local
 * disk. So a reducer on a cluster has the same merge, and the same order of ties, as a local one.
 */
final class FetchedSegments implements MergeManager<Object, Object> {
  /**
   * Small parts share a file, so that a merge opens few. Larger files would not share the disks.
   */
  private static final long FILE_BYTES = 64 << 20;

  /** What follows the last record of an IFile. */
  private static final int END_MARK_BYTES = 2;

  private static final int BUFFER_BYTES = 1 << 16;

  private final ShuffleConsumerPlugin.Context<?, ?> context;
  private final Map<Integer, File> fileOfFetcher = new ConcurrentHashMap<>();
  private final Set<File> files = ConcurrentHashMap.newKeySet();
  private final Map<Integer, Segment> segmentOfMap = new ConcurrentSkipListMap<>();

  FetchedSegments(ShuffleConsumerPlugin.Context<?, ?> context) {
    this.context = context;
  }

  /** In the maps' order. */
  List<Segment> segments() {
    return List.copyOf(segmentOfMap.values());
  }

  Collection<File> files() {
    return files;
  }

  @Override
  public void waitForResource() {}

  @Override
  public MapOutput<Object, Object> reserve(TaskAttemptID map, long length, int fetcher)
      throws IOException {
    File file = fileOfFetcher.get(fetcher);
    if (file == null || file.length() + length > FILE_BYTES) {
      var place = context.getMapOutputFile().getInputFileForWrite(map.getTaskID(), length);
      file = FastCollector.local(place.suffix("." + fetcher));
      Files.createDirectories(file.toPath().getParent());
      fileOfFetcher.put(fetcher, file);
      files.add(file);
    }
    return new Fetch(map, length, file);
  }

  @Override
  public RawKeyValueIterator close() {
    return new NoRecords();
  }

  /** One try at one map's part. What a failed one has written is never read. */
  private final class Fetch extends MapOutput<Object, Object> {
    private final File file;
    private @Nullable Segment segment;

    Fetch(TaskAttemptID map, long length, File file) {
      super(map, length, true);
      this.file = file;
    }

    @Override
    public void shuffle(
        MapHost host,
        InputStream connection,
        long storedLength,
        long length,
        ShuffleClientMetrics metrics,
        Reporter reporter)
        throws IOException {
      CompressionCodec codec = context.getCodec();
      long from = file.length();
      long recordBytes = length - END_MARK_BYTES;
      // Closing it reads to the checksum, and verifies that. The connection may bring more maps.
      try (InputStream checked =
              new IFileInputStream(
                  CloseShieldInputStream.wrap(connection), storedLength, context.getJobConf());
          InputStream in = codec == null ? checked : codec.createInputStream(checked);
          FileChannel channel = FileChannel.open(file.toPath(), CREATE, APPEND);
          OutputStream out =
              codec == null ? Channels.newOutputStream(channel) : PackedSegments.writer(channel)) {
        copy(in, out, recordBytes);
        if (in.readNBytes(END_MARK_BYTES + 1).length != END_MARK_BYTES) {
          throw new IOException("the output of " + getMapId() + " has not the length that it says");
        }
      }
      metrics.inputBytes(storedLength);
      if (recordBytes > 0) {
        segment = measured(from, from + recordBytes, codec != null);
      }
    }

    @Override
    public void commit() {
      if (segment != null) {
        segmentOfMap.put(getMapId().getTaskID().getId(), segment);
      }
      context.getMergedMapOutputsCounter().increment(1);
    }

    @Override
    public void abort() {}

    @Override
    public String getDescription() {
      return file.getPath();
    }

    private void copy(InputStream in, OutputStream out, long length) throws IOException {
      byte[] buffer = new byte[BUFFER_BYTES];
      for (long left = length; left > 0; ) {
        int count = in.readNBytes(buffer, 0, (int) Math.min(left, buffer.length));
        if (count == 0) {
          throw new EOFException("the output of " + getMapId() + " ends early");
        }
        out.write(buffer, 0, count);
        left -= count;
        context.getReporter().progress();
      }
    }

    /** Only now that the checksum has held may the records' lengths be believed. */
    private Segment measured(long from, long to, boolean isPacked) throws IOException {
      int longestKey = 0;
      int longestRecord = 0;
      try (FileChannel channel = FileChannel.open(file.toPath())) {
        RecordCursor records =
            new SegmentCursor(
                channel,
                new Segment(file, 0, from, to, 0, 0, isPacked),
                BUFFER_BYTES,
                bytes -> context.getReporter().progress());
        while (records.next()) {
          longestKey = Math.max(longestKey, records.keyTo - records.keyFrom);
          longestRecord = Math.max(longestRecord, records.end - records.start);
        }
      }
      return new Segment(file, 0, from, to, longestKey, longestRecord, isPacked);
    }
  }
}
