package io.mrspec.launcher.engine;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** Merges any number of segments in bounded memory, in several passes if there are many. */
final class SegmentMerge implements Closeable {
  private static final int MAX_OPEN_FILES = 128;
  private static final int MIN_BUFFER_BYTES = 1 << 14;
  private static final int MAX_BUFFER_BYTES = 1 << 16;

  /** More is no faster, and would be garbage that outlives the young generation. */
  private static final int ALL_BUFFERS_BYTES = 2 << 20;

  private final KeyOrder order;
  private final long budget;
  private final File scratchPrefix;
  private final Map<File, FileChannel> channels = new HashMap<>();
  private final List<File> scratchFiles = new ArrayList<>();

  /** Files of extra passes get names that start as {@code scratchPrefix} does. */
  SegmentMerge(KeyOrder order, long budget, File scratchPrefix) {
    this.order = order;
    this.budget = budget;
    this.scratchPrefix = scratchPrefix;
  }

  /** The segments' records in order. {@code progress} hears the fraction that has been read. */
  RecordCursor merge(List<Segment> segments, java.util.function.DoubleConsumer progress)
      throws IOException {
    boolean fewFiles = segments.stream().map(Segment::file).distinct().count() <= MAX_OPEN_FILES;
    long fitting = Math.max(2, Math.min(MergeCursor.MAX_CURSORS, budget / MIN_BUFFER_BYTES));
    int width = (int) (fewFiles ? fitting : Math.min(fitting, MAX_OPEN_FILES));
    if (segments.size() > width) {
      return merge(mergeInGroups(segments, width, () -> progress.accept(0)), progress);
    }
    double total = segments.stream().mapToLong(Segment::length).sum();
    AtomicLong read = new AtomicLong();
    return open(segments, bytes -> progress.accept(read.addAndGet(bytes) / total));
  }

  @Override
  public void close() throws IOException {
    closeChannels();
    for (File file : scratchFiles) {
      Files.deleteIfExists(file.toPath());
    }
  }

  private List<Segment> mergeInGroups(List<Segment> segments, int width, Runnable alive)
      throws IOException {
    File file = new File(scratchPrefix + ".pass" + scratchFiles.size());
    scratchFiles.add(file);
    try (SegmentWriter writer = new SegmentWriter(file)) {
      for (int from = 0; from < segments.size(); from += width) {
        writer.startSegment(segments.get(0).partition());
        writer.copy(
            open(
                segments.subList(from, Math.min(segments.size(), from + width)),
                bytes -> alive.run()));
        writer.endSegment();
        closeChannels();
      }

      return writer.segments();
    }
  }

  private RecordCursor open(List<Segment> segments, LongConsumer progress) throws IOException {
    long share = Math.min(budget, ALL_BUFFERS_BYTES) / Math.max(1, segments.size());
    int bufferBytes = (int) Math.max(MIN_BUFFER_BYTES, Math.min(MAX_BUFFER_BYTES, share));
    List<RecordCursor> cursors = new ArrayList<>();
    for (Segment segment : segments) {
      FileChannel channel = channels.get(segment.file());
      if (channel == null) {
        channel = FileChannel.open(segment.file().toPath());
        channels.put(segment.file(), channel);
      }
      cursors.add(new SegmentCursor(channel, segment, bufferBytes, progress));
    }
    return cursors.size() == 1 ? cursors.get(0) : new MergeCursor(cursors, order);
  }

  private void closeChannels() throws IOException {
    for (FileChannel channel : channels.values()) {
      channel.close();
    }
    channels.clear();
  }
}
