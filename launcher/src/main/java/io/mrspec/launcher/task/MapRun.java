package io.mrspec.launcher.task;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.Cut;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.plugin.Role;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.jspecify.annotations.Nullable;

/**
 * Runs a source's mapper over a split: in a task, or in the launcher on a sample. The context that
 * it is given supplies the configuration and the counters; records pass it by.
 */
public final class MapRun {
  /** Hears how far the mapper has come, and may cut its input short. */
  public interface Pace {
    /** How many records are read between calls of {@link #goesOn}. */
    int recordsPerStep();

    /**
     * Whether to read on in this piece, given the split's fraction and the piece's records done.
     */
    boolean goesOn(float fraction, long records) throws IOException;

    /** Whether to read another block of this piece, given the split's fraction done. */
    boolean readsBlock(float fraction) throws IOException;

    /** Whether to open another piece. */
    boolean startsPiece();
  }

  private MapRun() {}

  /** Makes a task's configuration what the classes of the split's source should find. */
  public static void enter(JobConf conf, TaskSplit split) {
    TaskSettings.restore(conf);
    TaskSettings.enterSource(conf, split.source());
    if (split.pieces().get(0) instanceof FileSplit file) {
      OldApi.describeSplit(conf, file.getPath(), file.getStart(), file.getLength());
    }
  }

  /** Maps the split, after {@link #enter}, and returns the number of records read. */
  @SuppressWarnings("unchecked") // the plan has checked the mapper's types
  public static long run(
      MapContext<Object, Object, Object, Object> task,
      TaskSplit split,
      Emitter<Object, Object> out,
      InputListener listener,
      Pace pace)
      throws TaskFailure {
    JobConf conf = (JobConf) task.getConfiguration();
    String part = "mapper " + PartKeys.className(conf, Role.MAPPER).orElse(Mapper.class.getName());
    SplitReader input = null;
    try {
      input = new SplitReader(split, conf, listener, pace);
      var mapper =
          (Mapper<Object, Object, Object, Object>)
              PartKeys.create(conf, Role.MAPPER).orElseGet(Mapper::new);
      HostedContext context =
          new HostedContext(task, input, out, listener, split.firstTurn().isPresent());
      if (!(BlockMapper.class.isInstance(mapper) && input.hasBlocks())) {
        input.openRecords(context);
      }
      mapper.run(context);
      context.finish();
      return input.recordCount();
    } catch (Throwable thrown) {
      throw input == null
          ? TaskFailure.inJob(conf, thrown, part, "")
          : TaskFailure.inJob(conf, thrown, part, input.place()).showing(input.currentText());
    } finally {
      org.apache.hadoop.io.IOUtils.closeStream(input);
    }
  }

  private static final class HostedContext
      extends WrappedMapper<Object, Object, Object, Object>.Context
      implements BlockMapper.Host<Object, Object> {
    private final SplitReader input;
    private final Emitter<Object, Object> out;
    private final InputListener listener;
    private final boolean isTurn;
    private @Nullable Counter watchedRecords;
    private boolean needsOwnTask;

    HostedContext(
        MapContext<Object, Object, Object, Object> task,
        SplitReader input,
        Emitter<Object, Object> out,
        InputListener listener,
        boolean isTurn) {
      new WrappedMapper<Object, Object, Object, Object>().super(task);
      this.isTurn = isTurn;
      this.input = input;
      this.out = out;
      this.listener = listener;
    }

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
      boolean found = input.nextRecord(this);
      if (watchedRecords != null) {
        watchedRecords.setValue(input.recordCount());
      }
      return found;
    }

    /** Records are counted at the task's end, unless the mapper looks: some number lines by it. */
    @Override
    public Counter getCounter(Enum<?> name) {
      Counter counter = super.getCounter(name);
      if (name == TaskCounter.MAP_INPUT_RECORDS) {
        requireOwnTask();
        watchedRecords = counter;
        counter.setValue(input.recordCount());
      }
      return counter;
    }

    @Override
    public @Nullable Object getCurrentKey() throws IOException, InterruptedException {
      return input.currentKey();
    }

    @Override
    public @Nullable Object getCurrentValue() throws IOException, InterruptedException {
      return input.currentValue();
    }

    @Override
    public void write(Object key, Object value) throws IOException, InterruptedException {
      out.write(key, value);
    }

    @Override
    public TaskAttemptID getTaskAttemptID() {
      requireOwnTask();
      return super.getTaskAttemptID();
    }

    @Override
    public OutputCommitter getOutputCommitter() {
      requireOwnTask();
      return super.getOutputCommitter();
    }

    /** Counts the records, and makes sure that the mapper has not swallowed a refusal. */
    void finish() {
      if (needsOwnTask) {
        requireOwnTask();
      }
      Counter records = super.getCounter(TaskCounter.MAP_INPUT_RECORDS);
      records.setValue((isTurn ? records.getValue() : 0) + input.recordCount());
    }

    private void requireOwnTask() {
      if (isTurn) {
        needsOwnTask = true;
        throw new UncheckedIOException(TaskFailure.needingPlainSplits());
      }
    }

    @Override
    public InputSplit getInputSplit() {
      return input.piece();
    }

    @Override
    public Optional<TextInput> nextInput(Cut cut) throws IOException {
      return input.nextBlocks(cut);
    }

    @Override
    public Emitter<Object, Object> emitter() {
      return out;
    }

    @Override
    public InputListener listener() {
      return listener;
    }

    @Override
    public boolean hasBlocks() {
      return input.hasBlocks();
    }
  }
}
