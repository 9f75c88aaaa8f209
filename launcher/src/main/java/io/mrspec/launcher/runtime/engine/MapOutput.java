package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.NumberedKeys;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.input.SumBatch;
import io.mrspec.core.internal.batch.KeyedBatch;
import io.mrspec.core.internal.batch.States;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.hash.KeyTable;
import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalInt;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/**
 * Takes a mapper's output, adds up or leaves out what it can, and passes the rest to {@link
 * Spills}.
 */
final class MapOutput implements Emitter<Object, Object>, KeyedBatch.Taker, Closeable {
  /** A task with fewer records is not worth a second thread. */
  static final int SECOND_THREAD_FROM_RECORDS = 1 << 16;

  private final JobConf conf;
  private final Partitions partitions;
  private final Spills spills;
  private final @Nullable SumTable sums;
  private final @Nullable Contenders contenders;
  private final ObjectEmitter<Object, Object> unsummed;
  private final Class<?> valueClass;
  private final boolean combines;
  private final long aggregatesBudget;
  private @Nullable GroupTable aggregates;
  private @Nullable Relay relay;
  private long added;
  private long written;

  MapOutput(
      JobConf conf,
      @Nullable Partitioner<?, ?> partitioner,
      @Nullable Combine combine,
      SegmentWriter writer,
      SortMemory spare) {
    this.conf = conf;
    combines = combine != null;
    valueClass = conf.getMapOutputValueClass();
    partitions = new Partitions(partitioner, conf.getNumReduceTasks());
    long budget = Tuning.budget(conf);
    long tableBudget = budget * 2 / 3;
    boolean addsSums = combines && Tuning.addsSums(conf);
    aggregatesBudget = combines && Tuning.mergesAggregates(conf) ? tableBudget : 0;
    boolean hasTable = addsSums || aggregatesBudget > 0;
    // Where a table is drained, the buffer's size decides where spills end, and must not vary.
    SortMemory memory = hasTable ? new SortMemory() : spare;
    spills = new Spills(conf, partitions, combine, this::mayKeysRepeat, writer, memory);
    sums = addsSums ? new SumTable(tableBudget, valueClass, spills::addCombined) : null;
    unsummed = new ObjectEmitter<>(this::bufferRecord, valueClass);
    OptionalInt limit = Tuning.keptOfEachGroup(conf);
    contenders = limit.isPresent() ? new Contenders(limit.getAsInt(), budget, new Picked()) : null;
    if (combines && !hasTable) {
      spills.gatherRepeatedKeys(tableBudget);
      relay = newRelay();
    }
  }

  @Override
  public void write(Object key, Object value) throws IOException, InterruptedException {
    if (sums != null
        && key != null
        && key.getClass() == Text.class
        && value != null
        && value.getClass() == valueClass) {
      Text text = (Text) key;
      if (valueClass == LongWritable.class) {
        add(text.getBytes(), 0, text.getLength(), ((LongWritable) value).get(), 0);
        return;
      }
      if (valueClass == IntWritable.class) {
        add(text.getBytes(), 0, text.getLength(), ((IntWritable) value).get(), 0);
        return;
      }
    }
    bufferRecord(key, value);
  }

  @Override
  public void add(byte[] key, int from, int to, long first, long second)
      throws IOException, InterruptedException {
    SumTable table = sums;
    if (table != null && !table.gaveUp() && to - from <= KeyTable.MAX_KEY_BYTES) {
      added++;
      table.add(key, from, to, first, second);
    } else {
      unsummed.add(key, from, to, first, second);
    }
  }

  @Override
  public void addAll(byte[] keys, SumBatch batch, int start, int end)
      throws IOException, InterruptedException {
    if (sums != null && !sums.gaveUp()) {
      added += end - start;
      sums.addAll(keys, batch, start, end);
    } else {
      unsummed.addAll(keys, batch, start, end);
    }
  }

  @Override
  public void addAll(NumberedKeys keys, SumBatch batch, int start, int end)
      throws IOException, InterruptedException {
    if (sums != null) {
      added += end - start;
      sums.addAll(keys, batch, start, end);
    } else {
      unsummed.addAll(keys, batch, start, end);
    }
  }

  @Override
  public boolean takeAll(KeyedBatch batch) throws IOException, InterruptedException {
    States states = batch.states();
    if (aggregates == null && aggregatesBudget > 0 && states != null) {
      aggregates =
          new GroupTable(
              states,
              aggregatesBudget,
              (key, slots, place) ->
                  spills.addCombined(batch.keyOf(key), batch.valueOf(slots, place)));
    }
    if (aggregates != null && !aggregates.gaveUp()) {
      added += batch.size();
      aggregates.addAll(batch.groups(), batch.size());
      return true;
    }
    if (contenders == null || contenders.gaveUp()) {
      boolean isTaken = relay == null && spills.takesContent();
      if (isTaken) {
        bufferContent(batch.keys(), batch.size());
      }
      return isTaken;
    }
    contenders.addAll(batch);
    return true;
  }

  /** Spills what is left, and adds to the task's counters. */
  void finish(Reporter reporter) throws IOException, InterruptedException {
    spills.failure.throwIfAny();
    if (contenders != null) {
      contenders.flush();
    }
    if (sums != null || aggregates != null) {
      spills.stopGrowing();
    }
    if (sums != null) {
      sums.finish();
    }
    if (aggregates != null) {
      aggregates.drainAll();
    }
    if (relay != null) {
      relay.flush();
      relay.close();
    }
    spills.finish();
    long spilled = spills.recordsWritten();
    reporter.incrCounter(TaskCounter.MAP_OUTPUT_RECORDS, written + added);
    reporter.incrCounter(TaskCounter.MAP_OUTPUT_BYTES, spills.payloadBytes());
    reporter.incrCounter(TaskCounter.SPILLED_RECORDS, spilled);
    reporter.incrCounter(TaskCounter.COMBINE_INPUT_RECORDS, combines ? written + added : 0);
    reporter.incrCounter(TaskCounter.COMBINE_OUTPUT_RECORDS, combines ? spilled : 0);
  }

  /** Ends the second thread of a task that has failed. */
  @Override
  public void close() {
    if (relay != null) {
      relay.close();
    }
  }

  /** For another to use, once this one has finished. */
  SortMemory memory() {
    return spills.memory();
  }

  private void bufferContent(Texts keys, int count) throws IOException, InterruptedException {
    for (int record = 0; record < count; record++) {
      bufferContent(keys.bytes(), keys.from[record], keys.to[record]);
    }
  }

  private void bufferContent(byte[] content, int from, int to)
      throws IOException, InterruptedException {
    written++;
    spills.addContent(content, from, to);
  }

  private void bufferRecord(Object key, Object value) throws IOException, InterruptedException {
    if (relay == null) {
      spills.add(key, value);
    } else {
      relay.add(key, value);
    }
    if (++written == SECOND_THREAD_FROM_RECORDS && mayUseSecondThread()) {
      relay = relay == null ? newRelay() : relay;
      relay.useSecondThread();
    }
  }

  private boolean mayUseSecondThread() {
    return sums == null
        && aggregatesBudget == 0
        && contenders == null
        && Tuning.spillsOnSecondThread(conf);
  }

  private Relay newRelay() {
    return new Relay(
        () -> new WaitingRecords(conf, partitions),
        Tuning.budget(conf) / 8,
        spills::addAll,
        spills.failure);
  }

  /** Keys that hardly repeat in a table do so even less in a spill. */
  private boolean mayKeysRepeat() {
    return aggregates == null || !aggregates.gaveUp();
  }

  private final class Picked implements Contenders.Target {
    @Override
    public boolean takesContent() {
      return spills.takesContent();
    }

    @Override
    public void addContent(byte[] content, int from, int to)
        throws IOException, InterruptedException {
      bufferContent(content, from, to);
    }

    @Override
    public void add(Object key, Object value) throws IOException, InterruptedException {
      bufferRecord(key, value);
    }
  }
}
