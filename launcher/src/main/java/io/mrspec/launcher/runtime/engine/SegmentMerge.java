package io.mrspec.launcher.runtime.engine;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;

/** Merges any number of segments in bounded memory, in several passes if there are many. */
final class SegmentMerge implements Closeable {
  private static final int MAX_OPEN_FILES = 128;
  private static final int MIN_BUFFER_BYTES = 1 << 14;
  private static final int MAX_BUFFER_BYTES = 1 << 16;

  /** More is no faster, and would be garbage that outlives the young generation. */
  private static final int ALL_BUFFERS_BYTES = 2 << 20;

  /**
   * The tasks of a process take turns at records that outgrow their share of the heap. A turn lasts
   * until the merge is closed, so it covers the reducer's copies too.
   */
  private static final Semaphore GIANT_TURN = new Semaphore(1);

  private final KeyOrder order;
  private final long budget;
  private final File scratchPrefix;
  private final Map<File, FileChannel> channels = new HashMap<>();
  private final List<File> scratchFiles = new ArrayList<>();
  private boolean hasTurn;

  /** Files of extra passes get names that start as {@code scratchPrefix} does. */
  SegmentMerge(KeyOrder order, long budget, File scratchPrefix) {
    this.order = order;
    this.budget = budget;
    this.scratchPrefix = scratchPrefix;
  }

  /** The segments' records in order. {@code progress} hears the fraction that has been read. */
  RecordCursor merge(List<Segment> segments, DoubleConsumer progress) throws IOException {
    if (!hasTurn && segments.stream().anyMatch(this::hasGiant)) {
      takeTurn();
    }
    if (segments.size() > 1 && fittingEnd(segments, 0) < segments.size()) {
      return merge(mergeInGroups(segments, () -> progress.accept(0)), progress);
    }
    double total = segments.stream().mapToLong(Segment::length).sum();
    AtomicLong read = new AtomicLong();
    return open(segments, bytes -> progress.accept(read.addAndGet(bytes) / total));
  }

  @Override
  public void close() throws IOException {
    if (hasTurn) {
      hasTurn = false;
      GIANT_TURN.release();
    }
    closeChannels();
    for (File file : scratchFiles) {
      Files.deleteIfExists(file.toPath());
    }
  }

  private boolean hasGiant(Segment segment) {
    return segment.hasLargeRecords() && segment.longestRecord() > budget / 4;
  }

  private void takeTurn() throws IOException {
    try {
      GIANT_TURN.acquire();
      hasTurn = true;
    } catch (InterruptedException e) {
      throw (IOException) new InterruptedIOException().initCause(e);
    }
  }

  /** Where the segments end that can be open together, from one on. */
  private int fittingEnd(List<Segment> segments, int from) {
    Set<File> files = new HashSet<>();
    long memory = 0;
    int last = Math.min(segments.size(), from + MergeCursor.MAX_CURSORS);
    for (int end = from; end < last; end++) {
      files.add(segments.get(end).file());
      // Each holds a key, and perhaps its sort bytes. Only the least one's value is read.
      memory += Math.max(MIN_BUFFER_BYTES, 2L * segments.get(end).longestKey());
      memory += segments.get(end).isPacked() ? PackedSegments.READER_BYTES : 0;
      if (memory > budget || files.size() > MAX_OPEN_FILES) {
        return end;
      }
    }
    return last;
  }

  private List<Segment> mergeInGroups(List<Segment> segments, Runnable alive) throws IOException {
    File file = new File(scratchPrefix + ".pass" + scratchFiles.size());

    scratchFiles.add(file);
    try (SegmentWriter writer = new SegmentWriter(partition -> file, segments.get(0).isPacked())) {
      for (int from = 0, to; from < segments.size(); from = to) {
        to = Math.min(segments.size(), Math.max(from + 2, fittingEnd(segments, from)));
        writer.startSegment(segments.get(0).partition());
        writer.copy(open(segments.subList(from, to), bytes -> alive.run()));
        writer.endSegment();
        closeChannels();
      }

      if (scratchFiles.size() > 1) {
        Files.delete(scratchFiles.get(scratchFiles.size() - 2).toPath());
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
