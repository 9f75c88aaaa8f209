package io.mrspec.launcher.trial.sample;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.launcher.runtime.task.MapRun;
import io.mrspec.launcher.runtime.task.TaskSplit;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.Optional;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Runs a source's mapper once over a selection of its input. Bad records are passed over. */
final class Sampler {
  /**
   * How a sample went.
   *
   * @param isWhole the mapper has read all that it would in a run
   * @param sawOnlyHeads most pieces had no record, or gave only the first of a file
   * @param failure what the mapper threw, if it did; what it wrote before that stands
   * @param badRecord the first that was passed over
   */
  record Outcome(
      long recordsRead,
      boolean isWhole,
      boolean sawOnlyHeads,
      Optional<TaskFailure> failure,
      Optional<BadRecord> badRecord) {}

  /** A mapper that was slow to start still gets to show a few records. */
  private static final int LEAST_RECORDS = 12;

  private final Supervisor supervisor;
  private final Duration time;

  /** No more is read once a mapper has had this much of the supervisor's time. */
  Sampler(Supervisor supervisor, Duration time) {
    this.supervisor = supervisor;
    this.time = time;
  }

  /** Needs a sandbox that no other source has used. */
  Outcome map(Selection selection, Sandbox sandbox, ObjectEmitter.Target<Object, Object> out)
      throws IOException {
    if (selection.pieces().isEmpty()) {
      return new Outcome(0, true, false, Optional.empty(), Optional.empty());
    }
    JobConf conf = sandbox.conf();
    TaskSplit split = new TaskSplit(selection.source(), selection.pieces(), 0, conf);
    MapRun.enter(conf, split);
    Limit limit = new Limit(selection);
    Lenient listener = new Lenient();
    long read = 0;
    Optional<TaskFailure> failure = Optional.empty();
    try {
      Emitter<Object, Object> emitter = new ObjectEmitter<>(out, conf.getMapOutputValueClass());
      read = MapRun.run(sandbox.context(TaskType.MAP), split, emitter, listener, limit);
    } catch (TaskFailure thrown) {
      failure = Optional.of(thrown);
    }
    boolean isWhole = selection.isAll() && !limit.wasReached;
    boolean sawOnlyHeads = !isWhole && 4 * limit.fair.cardinality() < 3 * selection.pieces().size();
    return new Outcome(read, isWhole, sawOnlyHeads, failure, listener.first);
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
    private final long deadline = supervisor.nanosSpent() + time.toNanos();
    private final Selection selection;

    /** The pieces that had records, and either lie within a file or were read to their end. */
    private final BitSet fair = new BitSet();

    private int piece = -1;
    private int blocksOfPiece;
    private long steps;
    private boolean wasReached;

    Limit(Selection selection) {
      this.selection = selection;
    }

    @Override
    public int recordsPerStep() {
      return 1;
    }

    @Override
    public boolean goesOn(float fraction, long records) {
      boolean goesOn = allows(records < selection.recordsPerPiece());
      if (!goesOn
          && !(selection.pieces().get(piece) instanceof FileSplit file && file.getStart() > 0)) {
        fair.clear(piece);
      }
      return goesOn;
    }

    @Override
    public boolean takes(RecordReader<?, ?> reader) throws IOException, InterruptedException {
      fair.set(piece);
      return selection.filter().takes(reader);
    }

    @Override
    public RecordReader<?, ?> around(RecordReader<?, ?> reader) {
      return selection.filter().around(reader);
    }

    @Override
    public boolean readsBlock(float fraction) {
      return allows(blocksOfPiece++ == 0);
    }

    @Override
    public boolean startsPiece() {
      piece++;
      blocksOfPiece = 0;
      return allows(true);
    }

    private boolean allows(boolean withinSize) {
      boolean inTime = steps++ < LEAST_RECORDS || supervisor.nanosSpent() < deadline;
      boolean allowed = withinSize && inTime && !Thread.currentThread().isInterrupted();
      wasReached |= !allowed;
      return allowed;
    }
  }
}
