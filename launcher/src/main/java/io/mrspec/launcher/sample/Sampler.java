package io.mrspec.launcher.sample;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.PreparedJob;
import io.mrspec.launcher.job.Splits;
import io.mrspec.launcher.task.MapRun;
import io.mrspec.launcher.task.PartKeys;
import io.mrspec.launcher.task.TaskFailure;
import io.mrspec.launcher.task.TaskSplit;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
   * @param isWhole the mapper has read all of the source
   * @param failure what the mapper threw, if it did; what it wrote before that stands
   */
  public record Outcome(long recordsRead, boolean isWhole, Optional<TaskFailure> failure) {}

  /** A file that can't be split is read from its start, a whole block at least. */
  private static final int MAX_WHOLE_BLOCKS = 4;

  private static final int BYTES_PER_RECORD = 32;

  private static final InputListener LENIENT =
      new InputListener() {
        @Override
        public void reject(BadRecord record) {}

        @Override
        public boolean wantsLines() {
          return false;
        }
      };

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
    JobConf conf = sandbox.conf();
    long bytes = job.inputs().get(source).bytes();
    boolean isSmall = bytes <= (long) size.windows() * size.bytesPerWindow();
    List<InputSplit> all =
        new Splits(job, conf)
            .pieces(source, isSmall ? Long.MAX_VALUE : bytes / size.windows() + 1, false);
    List<InputSplit> chosen = spread(all);
    if (chosen.isEmpty()) {
      return new Outcome(0, true, Optional.empty());
    }
    MapRun.enter(conf, new TaskSplit(source, chosen, 0, conf));
    boolean isText = PartKeys.className(conf, Role.INPUT_FORMAT).isEmpty();
    List<InputSplit> pieces = isText && !isSmall ? windows(chosen, conf) : chosen;
    Limit limit = new Limit(isSmall || isText ? size.windows() : size.windows() / pieces.size());
    try {
      Emitter<Object, Object> emitter = new ObjectEmitter<>(out, conf.getMapOutputValueClass());
      long read =
          MapRun.run(
              sandbox.context(TaskType.MAP),
              new TaskSplit(source, pieces, 0, conf),
              emitter,
              LENIENT,
              limit);
      return new Outcome(
          read, isSmall && chosen.size() == all.size() && !limit.wasReached, Optional.empty());
    } catch (TaskFailure failure) {
      return new Outcome(0, false, Optional.of(failure));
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

  private List<InputSplit> windows(List<InputSplit> pieces, JobConf conf) {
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
    int step = (unsplittable.size() + MAX_WHOLE_BLOCKS - 1) / MAX_WHOLE_BLOCKS;
    for (int index = 0; index < unsplittable.size(); index += step) {
      windows.add(unsplittable.get(index));
    }
    return windows;
  }

  /** Ends a piece after so many records, and the sample when its time is up. */
  private final class Limit implements MapRun.Pace {
    private final long deadline = System.nanoTime() + size.time().toNanos();
    private final long recordsPerPiece;
    private int blocksOfPiece;
    private boolean wasReached;

    Limit(int windowsPerPiece) {
      recordsPerPiece =
          (long) Math.max(1, windowsPerPiece) * size.bytesPerWindow() / BYTES_PER_RECORD;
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
      boolean allowed =
          withinSize && System.nanoTime() < deadline && !Thread.currentThread().isInterrupted();
      wasReached |= !allowed;
      return allowed;
    }
  }
}
