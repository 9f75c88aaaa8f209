package io.mrspec.launcher.runtime.engine;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.task.reduce.MergeManager;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.jspecify.annotations.Nullable;

/**
 * The reduce side of the shuffle. In one process it merges the maps' spills where they lie; on a
 * cluster Hadoop's own fetchers bring them first. Either way the reducer's wrapper {@linkplain
 * #claim claims} it and reads the records directly, and Hadoop's own reduce context gets none.
 */
public final class FastShuffle implements ShuffleConsumerPlugin<Object, Object> {
  /** Less than this is not worth merging on a second thread. */
  private static final long AHEAD_FROM_BYTES = 8 << 20;

  private static final ThreadLocal<FastShuffle> OF_TASK = new ThreadLocal<>();

  private Context<Object, Object> context;
  private @Nullable Shuffle<Object, Object> stock;
  private @Nullable FetchedSegments fetched;
  private List<Segment> segments = List.of();
  private @Nullable SegmentMerge merge;
  private @Nullable AheadCursor ahead;

  /** The shuffle that Hadoop made for the task on this thread, if it is one of these. */
  public static Optional<FastShuffle> claim() {
    Optional<FastShuffle> shuffle = Optional.ofNullable(OF_TASK.get());
    OF_TASK.remove();
    return shuffle;
  }

  @Override
  public void init(Context<Object, Object> context) {
    this.context = context;
    if (!Tuning.shufflesInPlace(context.getJobConf())) {
      FetchedSegments keeper = new FetchedSegments(context);
      fetched = keeper;
      stock =
          new Shuffle<>() {
            @Override
            @SuppressWarnings("rawtypes") // Hadoop's signature
            protected MergeManager<Object, Object> createMergeManager(Context unused) {
              return keeper;
            }
          };
      stock.init(context);
    }
  }

  @Override
  public RawKeyValueIterator run() throws IOException, InterruptedException {
    if (stock != null) {
      stock.run();
    } else {
      context.getCopyPhase().complete();
    }
    OF_TASK.set(this);
    return new NoRecords();
  }

  /** This reducer's records, in order. */
  public RecordCursor open() throws IOException {
    var reporter = (org.apache.hadoop.mapred.Task.TaskReporter) context.getReporter();
    JobConf conf = context.getJobConf();
    // On a cluster, all the job's tasks on a node have the same local folders.
    File scratch = FastCollector.local(conf.getLocalPath("merge-" + context.getReduceId()));
    KeyOrder order = KeyOrder.sortOf(conf);
    segments = fetched == null ? ownSegments() : fetched.segments();
    merge = new SegmentMerge(order, Tuning.budget(conf) / 2, scratch);
    RecordCursor merged = merge.merge(segments, fraction -> reporter.setProgress((float) fraction));
    if (fetched == null
        && isWorthCopying(segments)
        && Tuning.reducerHasSpareCore(conf)
        && order.isSafeOnAnyThread()) {
      ahead = new AheadCursor(merged);
      return ahead;
    }
    return merged;
  }

  /** Frees the files. The wrapper calls this, since Hadoop skips {@link #close} after a failure. */
  public void release() throws IOException {
    if (ahead != null) {
      ahead.close();
    }
    if (merge != null) {
      merge.close();
    }
    for (File file : fetched == null ? List.<File>of() : fetched.files()) {
      Files.deleteIfExists(file.toPath());
    }
    // The local runner never tries a reducer again.
    if (Tuning.reducesInTurns(context.getJobConf())) {
      for (File file : segments.stream().map(Segment::file).distinct().toList()) {
        Files.deleteIfExists(file.toPath());
      }
    }
  }

  @Override
  public void close() {
    if (stock != null) {
      stock.close();
    }
  }

  /** A second thread hands its records over as copies, for which large ones may leave no memory. */
  private static boolean isWorthCopying(List<Segment> merged) {
    return merged.size() > 2
        && merged.stream().mapToLong(Segment::length).sum() >= AHEAD_FROM_BYTES
        && merged.stream().noneMatch(Segment::hasLargeRecords);
  }

  private List<Segment> ownSegments() throws IOException {
    int partition = context.getReduceId().getTaskID().getId();
    List<Segment> own = new ArrayList<>();
    // In the maps' order, so that equal keys reach the reducer the same way in every run.
    for (MapOutputFile map : new TreeMap<>(context.getLocalMapFiles()).values()) {
      File file = FastCollector.local(map.getOutputFile());
      for (Segment segment :
          Segment.readIndex(
              FastCollector.local(map.getOutputIndexFile()), file, context.getJobConf())) {
        if (segment.partition() == partition) {
          own.add(segment);
          context.getReduceShuffleBytes().increment(segment.length());
        }
      }
      context.getShuffledMapsCounter().increment(1);
      context.getMergedMapOutputsCounter().increment(1);
    }
    return own;
  }
}
