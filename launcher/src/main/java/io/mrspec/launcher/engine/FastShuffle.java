package io.mrspec.launcher.engine;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.jspecify.annotations.Nullable;

/**
 * The reduce side of the shuffle. In one process it merges the maps' spills where they lie; on a
 * cluster Hadoop's own shuffle fetches them. Either way the reducer's wrapper {@linkplain #claim
 * claims} it and reads the records directly, and Hadoop's own reduce context gets none.
 */
public final class FastShuffle implements ShuffleConsumerPlugin<Object, Object> {
  private static final ThreadLocal<FastShuffle> OF_TASK = new ThreadLocal<>();

  private Context<Object, Object> context;
  private @Nullable Shuffle<Object, Object> stock;
  private @Nullable RawKeyValueIterator fetched;
  private @Nullable SegmentMerge merge;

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
      stock = new Shuffle<>();
      stock.init(context);
    }
  }

  @Override
  public RawKeyValueIterator run() throws IOException, InterruptedException {
    if (stock != null) {
      fetched = stock.run();
    } else {
      context.getCopyPhase().complete();
    }
    OF_TASK.set(this);
    return new NoRecords();
  }

  /** This reducer's records, in order. */
  public RecordCursor open() throws IOException {
    var reporter = (org.apache.hadoop.mapred.Task.TaskReporter) context.getReporter();
    if (fetched != null) {
      return new FetchedCursor(fetched, reporter::setProgress);
    }
    JobConf conf = context.getJobConf();
    File scratch = FastCollector.local(conf.getLocalPath("merge"));
    merge = new SegmentMerge(KeyOrder.sortOf(conf), Tuning.budget(conf) / 2, scratch);
    return merge.merge(ownSegments(), fraction -> reporter.setProgress((float) fraction));
  }

  /** Frees the files. The wrapper calls this, since Hadoop skips {@link #close} after a failure. */
  public void release() throws IOException {
    if (merge != null) {
      merge.close();
    }
  }

  @Override
  public void close() {
    if (stock != null) {
      stock.close();
    }
  }

  private List<Segment> ownSegments() throws IOException {
    int partition = context.getReduceId().getTaskID().getId();
    List<Segment> segments = new ArrayList<>();
    // In the maps' order, so that equal keys reach the reducer the same way in every run.
    for (MapOutputFile map : new TreeMap<>(context.getLocalMapFiles()).values()) {
      File file = FastCollector.local(map.getOutputFile());
      for (Segment segment :
          Segment.readIndex(FastCollector.local(map.getOutputIndexFile()), file)) {
        if (segment.partition() == partition) {
          segments.add(segment);
          context.getReduceShuffleBytes().increment(segment.length());
        }
      }
      context.getShuffledMapsCounter().increment(1);
      context.getMergedMapOutputsCounter().increment(1);
    }
    return segments;
  }
}
