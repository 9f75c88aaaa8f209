package io.mrspec.launcher.sample;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.input.TextFile;
import io.mrspec.launcher.job.PreparedJob;
import io.mrspec.launcher.job.Splits;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.task.MapRun;
import io.mrspec.launcher.task.TaskFailure;
import io.mrspec.launcher.task.TaskSettings;
import io.mrspec.launcher.task.TaskSplit;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * Maps a sample of one source: evenly spaced windows from across its files, or all of it if it is
 * small. The same input always gives the same windows. Bad records are passed over.
 */
public final class Sampler {
  /**
   * How much to sample.
   *
   * @param time after which no more input is read
   */
  public record Size(int windows, int bytesPerWindow, Duration time) {}

  /**
   * How a sample went.
   *
   * @param isWhole the mapper has read all that it would in a run
   * @param failure what the mapper threw, if it did; what it wrote before that stands
   * @param badRecord the first that was passed over
   */
  public record Outcome(
      long recordsRead,
      boolean isWhole,
      Optional<TaskFailure> failure,
      Optional<BadRecord> badRecord) {}

  /**
   * The pieces of a source that one mapper is to read.
   *
   * @param isAll nothing of the source was left out when they were chosen
   * @param recordsPerPiece the most that are read from each
   */
  record Selection(int source, List<InputSplit> pieces, boolean isAll, long recordsPerPiece) {
    /** One selection for each file, as a run has a task for each; at most so many. */
    List<Selection> byFile(int most) {
      Map<Object, List<InputSplit>> files = new LinkedHashMap<>();
      for (InputSplit piece : pieces) {
        Object file = piece instanceof FileSplit split ? split.getPath() : "";
        files.putIfAbsent(file, new ArrayList<>());
        requireNonNull(files.get(file)).add(piece);
      }
      List<Selection> selections = new ArrayList<>();
      for (List<InputSplit> ofFile : Spread.evenly(new ArrayList<>(files.values()), most)) {
        selections.add(
            new Selection(source, ofFile, isAll && files.size() <= most, recordsPerPiece));
      }
      return selections;
    }
  }

  /** A file that can't be split is read from its start, a whole block at least. */
  private static final int MAX_WHOLE_BLOCKS = 4;

  private static final int BYTES_PER_RECORD = 32;

  /** A mapper that was slow to start still gets to show a few records. */
  private static final int LEAST_RECORDS = 12;

  private final PreparedJob job;
  private final Size size;

  public Sampler(PreparedJob job, Size size) {
    this.job = job;
    this.size = size;
  }

  /**
   * Runs the source's mapper once over all the windows, in a sandbox that no other source has used.
   */
  public Outcome map(int source, Sandbox sandbox, ObjectEmitter.Target<Object, Object> out)
      throws IOException, InterruptedException {
    return map(select(source, sandbox.conf()), sandbox, out);
  }

  Selection select(int source, JobConf conf) throws IOException, InterruptedException {
    long bytes = job.inputs().get(source).bytes();
    boolean isSmall = bytes <= (long) size.windows() * size.bytesPerWindow();
    List<InputSplit> all =
        new Splits(job, conf)
            .pieces(source, isSmall ? Long.MAX_VALUE : bytes / size.windows() + 1, false);
    List<InputSplit> chosen = spread(all);
    boolean isAll = isSmall && chosen.size() == all.size();
    PlannedSource planned = job.planned().sources().get(source);
    if (planned.inputFormat().isEmpty() && !planned.readsRecords()) {
      return new Selection(
          source, isSmall ? chosen : windows(chosen, source, conf), isAll, Long.MAX_VALUE);
    }
    long windowsPerPiece = isSmall ? size.windows() : size.windows() / Math.max(1, chosen.size());
    return new Selection(
        source,
        chosen,
        isAll,
        Math.max(1, windowsPerPiece) * size.bytesPerWindow() / BYTES_PER_RECORD);
  }

  Outcome map(Selection selection, Sandbox sandbox, ObjectEmitter.Target<Object, Object> out)
      throws IOException {
    if (selection.pieces().isEmpty()) {
      return new Outcome(0, true, Optional.empty(), Optional.empty());
    }
    JobConf conf = sandbox.conf();
    TaskSplit split = new TaskSplit(selection.source(), selection.pieces(), 0, conf);
    MapRun.enter(conf, split);
    Limit limit = new Limit(selection.recordsPerPiece());
    Lenient listener = new Lenient();
    try {
      Emitter<Object, Object> emitter = new ObjectEmitter<>(out, conf.getMapOutputValueClass());
      long read = MapRun.run(sandbox.context(TaskType.MAP), split, emitter, listener, limit);
      return new Outcome(
          read, selection.isAll() && !limit.wasReached, Optional.empty(), listener.first);
    } catch (TaskFailure failure) {
      return new Outcome(
          0, selection.isAll() && !limit.wasReached, Optional.of(failure), listener.first);
    }
  }

  /** Picks pieces at even steps through the bytes, so that a large file gets its share. */
  private List<InputSplit> spread(List<InputSplit> pieces)
      throws IOException, InterruptedException {
    if (pieces.size() <= size.windows()) {
      return pieces;
    }
    double total = 0;
    for (InputSplit piece : pieces) {
      total += piece.getLength() + 1;
    }
    List<InputSplit> chosen = new ArrayList<>();
    double passed = 0;
    for (InputSplit piece : pieces) {
      passed += piece.getLength() + 1;
      if (passed > total * chosen.size() / size.windows()) {
        chosen.add(piece);
      }
    }
    return chosen;
  }

  private List<InputSplit> windows(List<InputSplit> pieces, int source, JobConf conf) {
    // The source's encoding decides whether its files can be split.
    TaskSettings.enterSource(conf, source);
    List<InputSplit> windows = new ArrayList<>();
    List<InputSplit> unsplittable = new ArrayList<>();
    for (InputSplit piece : pieces) {
      FileSplit file = (FileSplit) piece;
      if (new TextFile(file.getPath(), conf).isSplittable()) {
        windows.add(
            new FileSplit(
                file.getPath(),
                file.getStart(),
                Math.min(file.getLength(), size.bytesPerWindow()),
                new String[0]));
      } else {
        unsplittable.add(file);
      }
    }
    windows.addAll(Spread.evenly(unsplittable, MAX_WHOLE_BLOCKS));
    return windows;
  }

  private static final class Lenient implements InputListener {
    private Optional<BadRecord> first = Optional.empty();

    @Override
    public void reject(BadRecord record) {
      if (first.isEmpty()) {
        first = Optional.of(record);
      }
    }

    @Override
    public boolean wantsLines() {
      return false;
    }
  }

  /** Ends a piece after so many records, and the sample when its time is up. */
  private final class Limit implements MapRun.Pace {
    private final long deadline = System.nanoTime() + size.time().toNanos();
    private final long recordsPerPiece;
    private int blocksOfPiece;
    private long steps;
    private boolean wasReached;

    Limit(long recordsPerPiece) {
      this.recordsPerPiece = recordsPerPiece;
    }

    @Override
    public int recordsPerStep() {
      return 1;
    }

    @Override
    public boolean goesOn(float fraction, long records) {
      return allows(records < recordsPerPiece);
    }

    @Override
    public boolean readsBlock(float fraction) {
      return allows(blocksOfPiece++ == 0);
    }

    @Override
    public boolean startsPiece() {
      blocksOfPiece = 0;
      return allows(true);
    }

    private boolean allows(boolean withinSize) {
      boolean inTime = steps++ < LEAST_RECORDS || System.nanoTime() < deadline;
      boolean allowed = withinSize && inTime && !Thread.currentThread().isInterrupted();
      wasReached |= !allowed;
      return allowed;
    }
  }
}
