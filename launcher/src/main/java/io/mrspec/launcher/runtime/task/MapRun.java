package io.mrspec.launcher.runtime.task;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.ResultRows;
import io.mrspec.core.row.RowMapper;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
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

    /** The reader that the mapper's records come from. A sample may put its own in between. */
    default RecordReader<?, ?> around(RecordReader<?, ?> reader) {
      return reader;
    }

    /** Whether the mapper gets the record just read. A sample may pass it over, or change it. */
    default boolean takes(RecordReader<?, ?> reader) throws IOException, InterruptedException {
      return true;
    }
  }

  private MapRun() {}

  /** Makes a task's configuration what the classes of the split's source should find. */
  public static void enter(JobConf conf, TaskSplit split) {
    TaskSettings.restore(conf);
    TaskSettings.enterSource(conf, split.source());
    OldApi.describeSplit(conf, split.pieces().get(0));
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
          PartKeys.mapsInOldApi(conf)
              ? new OldMapper(input)
              : (Mapper<Object, Object, Object, Object>)
                  Parts.create(conf, Role.MAPPER).orElseGet(Mapper::new);
      HostedContext context =
          BadRowException.standsForErrors(conf) && !BlockMapper.class.isInstance(mapper)
              ? new HoldingContext(task, input, out, listener)
              : new HostedContext(task, input, out, listener);
      if (!(BlockMapper.class.isInstance(mapper) && input.hasBlocks())) {
        input.openRecords(context);
      }
      new MapLoop(mapper, context).run();
      context.finish();
      input.close();
      return input.recordCount();
    } catch (Throwable thrown) {
      throw input == null
          ? TaskFailure.inJob(conf, thrown, part, "")
          : TaskFailure.inJob(conf, thrown, part, input.place()).showing(input.currentText());
    } finally {
      IOUtils.closeStream(input);
    }
  }

  /** Public, since libraries such as Parquet call a context's methods by reflection. */
  public static class HostedContext extends WrappedMapper<Object, Object, Object, Object>.Context
      implements BlockMapper.Host<Object, Object>, BadRowException.Taker, ResultRows.Taker {
    private final SplitReader input;
    private final Emitter<Object, Object> out;
    private final InputListener listener;
    private final ContextWrites writes;
    private final LiveCounters counters;

    HostedContext(
        MapContext<Object, Object, Object, Object> task,
        SplitReader input,
        Emitter<Object, Object> out,
        InputListener listener) {
      new WrappedMapper<Object, Object, Object, Object>().super(task);
      this.input = input;
      this.out = out;
      this.listener = listener;
      ObjectEmitter.Target<Object, Object> target =
          out instanceof ObjectEmitter<Object, Object> objects ? objects.target() : out::write;
      writes = new ContextWrites(task, Role.MAPPER, target);
      counters = new LiveCounters(task);
      counters.keep(TaskCounter.MAP_INPUT_RECORDS, input::recordCount);
      counters.keep(FileInputFormatCounter.BYTES_READ, input::bytesRead);
      counters.show(TaskCounter.MAP_OUTPUT_RECORDS, writes::count);
    }

    void finish() throws IOException, InterruptedException {
      counters.report();
    }

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
      writes.showLife();
      return input.nextRecord(this);
    }

    @Override
    public Counter getCounter(Enum<?> name) {
      return counters.viewOf(super.getCounter(name));
    }

    @Override
    public Counter getCounter(String group, String name) {
      return counters.viewOf(super.getCounter(group, name));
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
      writes.write(key, value);
    }

    @Override
    public boolean takeRows(Vector[] vectors, int[] rows, int count) throws IOException {
      return writes.takeRows(vectors, rows, count);
    }

    @Override
    public InputSplit getInputSplit() {
      return input.piece();
    }

    @Override
    public Optional<FilePart> nextPart() throws IOException {
      return input.nextPart();
    }

    @Override
    public Emitter<Object, Object> emitter() {
      // A row mapper shows life for each row, and hands the engine whole batches.
      boolean takesRows =
          RowMapper.class.isAssignableFrom(
              getConfiguration().getClass(PartKeys.current(Role.MAPPER), Object.class));
      return writes.isTimed() && !takesRows ? new LivelyEmitter(out, writes) : out;
    }

    @Override
    public void showLife() {
      writes.showLife();
    }

    @Override
    public void reject(String reason) throws IOException, InterruptedException {
      input.reject(reason);
      getCounter(TaskSettings.COUNTER_GROUP, TaskSettings.REJECTED_BY_MAPPER).increment(1);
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
