package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.NumberedKeys;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.input.SumBatch;
import io.mrspec.core.internal.batch.KeyedBatch;
import io.mrspec.core.internal.batch.States;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.hash.KeyTable;
import io.mrspec.core.record.Bytes;
import io.mrspec.launcher.usercode.UserClassLoader;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/**
 * A map task's output on its way to sorted segments: added up where it can be, sorted, combined.
 */
final class MapOutput implements Emitter<Object, Object>, KeyedBatch.Taker, Closeable {
  /** A task with fewer records is not worth a second thread. */
  static final int SECOND_THREAD_FROM_RECORDS = 1 << 16;

  private final JobConf conf;
  private final Partitions partitions;
  private final Function<SortMemory, SortBuffer> newBuffer;
  private final @Nullable SumTable sums;
  private final @Nullable Combine combine;
  private final @Nullable Contenders contenders;
  private final long aggregatesBudget;
  private final ObjectEmitter<Object, Object> unsummed;
  private final SegmentWriter writer;
  private final Bytes combinedRecord = new Bytes();
  private final BlockCursor combinedCursor = new BlockCursor();
  private final RecordEncoder combined;
  private final Class<?> valueClass;
  private final long spilledBefore;
  private SortMemory memory;
  private SortBuffer buffer;
  private @Nullable GroupTable aggregates;
  private @Nullable RepeatedKeys repeated;
  private @Nullable Relay relay;
  private long added;
  private long payloadBytes;
  private long written;

  private long writtenAtLastSpill;

  MapOutput(
      JobConf conf,
      @Nullable Partitioner<?, ?> partitioner,
      @Nullable Combine combine,
      SegmentWriter writer,
      SortMemory spare) {
    long budget = Tuning.budget(conf);
    boolean addsSums = combine != null && Tuning.addsSums(conf);
    this.conf = conf;
    this.combine = combine;
    partitions = new Partitions(partitioner, conf.getNumReduceTasks());
    this.writer = writer;
    spilledBefore = writer.recordCount();
    valueClass = conf.getMapOutputValueClass();
    boolean aggregates = combine != null && Tuning.mergesAggregates(conf);
    aggregatesBudget = aggregates ? budget * 2 / 3 : 0;
    OptionalInt limit = Tuning.keptOfEachGroup(conf);
    contenders = limit.isPresent() ? new Contenders(limit.getAsInt(), budget, new Picked()) : null;
    long sortBytes = Math.min(Tuning.MAX_SORT_BYTES, combine != null ? budget / 3 : budget);
    newBuffer = own -> new SortBuffer(conf, partitions, sortBytes, own);
    // Where a table is drained, the buffer's size decides where spills end, and must not vary.
    memory = addsSums || aggregates ? new SortMemory() : spare;
    buffer = newBuffer.apply(memory);
    combined =
        new RecordEncoder(
            combinedRecord, conf.getMapOutputKeyClass(), valueClass, "the combiner's output");
    unsummed = new ObjectEmitter<>(this::bufferRecord, valueClass);
    sums = addsSums ? new SumTable(budget * 2 / 3, valueClass, this::bufferSum) : null;
    if (combine != null && !addsSums && !aggregates) {
      repeated = new RepeatedKeys(buffer, budget * 2 / 3, memory, this::spill);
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
              (key, slots, place) -> bufferSum(batch.keyOf(key), batch.valueOf(slots, place)));
    }
    if (aggregates != null && !aggregates.gaveUp()) {
      added += batch.size();
      aggregates.addAll(batch.groups(), batch.size());
      return true;
    }
    if (contenders == null || contenders.gaveUp()) {
      boolean isTaken = relay == null && buffer.takesContent();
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
    if (contenders != null) {
      contenders.flush();
    }
    // A few small spills cost less than the fresh memory for one large one.
    if (sums != null || aggregates != null) {
      buffer.stopGrowing();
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
    if (repeated != null) {
      payloadBytes += repeated.payloadBytes();
    }
    spill();
    long spilled = writer.recordCount() - spilledBefore;
    reporter.incrCounter(TaskCounter.MAP_OUTPUT_RECORDS, written + added);
    reporter.incrCounter(TaskCounter.MAP_OUTPUT_BYTES, payloadBytes);
    reporter.incrCounter(TaskCounter.SPILLED_RECORDS, spilled);
    reporter.incrCounter(TaskCounter.COMBINE_INPUT_RECORDS, combine == null ? 0 : written + added);
    reporter.incrCounter(TaskCounter.COMBINE_OUTPUT_RECORDS, combine == null ? 0 : spilled);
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
    return memory;
  }

  private void bufferContent(Texts keys, int count) throws IOException, InterruptedException {
    for (int record = 0; record < count; record++) {
      bufferContent(keys.bytes(), keys.from[record], keys.to[record]);
    }
  }

  private void bufferContent(byte[] content, int from, int to)
      throws IOException, InterruptedException {
    written++;
    if (!buffer.addContent(content, from, to)) {
      spill();
    }
  }

  private void bufferSum(Object key, Object value) throws IOException, InterruptedException {
    if (!buffer.add(key, value)) {
      spill();
    }
  }

  private void bufferRecord(Object key, Object value) throws IOException, InterruptedException {
    if (++written == SECOND_THREAD_FROM_RECORDS && mayUseSecondThread()) {
      relay = relay == null ? newRelay() : relay;
      relay.useSecondThread();
    }
    if (relay == null) {
      bufferSum(key, value);
    } else {
      relay.add(key, value);
    }
  }

  /** A mapper and a combiner that share a static field must not run at once. */
  private boolean mayUseSecondThread() {
    return sums == null
        && aggregatesBudget == 0
        && contenders == null
        && Tuning.mapHasSpareCore(conf)
        && !UserClassLoader.mayKeepState(conf);
  }

  private Relay newRelay() {
    RecordEncoder like =
        new RecordEncoder(new Bytes(0), conf.getMapOutputKeyClass(), valueClass, "the map output");
    return new Relay(
        () -> new WaitingRecords(like, partitions), Tuning.budget(conf) / 8, this::bufferAll);
  }

  private void bufferAll(WaitingRecords records) throws IOException, InterruptedException {
    RepeatedKeys gathering = repeated;
    if (gathering == null) {
      for (int index = 0; index < records.count(); index++) {
        buffer.add(records, index, 0);
        if (buffer.isFull()) {
          spill();
        }
      }
    } else if (!gathering.addAll(records)) {
      payloadBytes += gathering.payloadBytes();
      repeated = null;
    }
  }

  private void spill() throws IOException, InterruptedException {
    if (buffer.count() == 0) {
      return;
    }
    // What comes from the table has been combined already, and a giant record is not worth copies.
    // Keys that hardly repeat in the table do so even less in a spill.
    boolean mayGain =
        relay != null
            || (written > writtenAtLastSpill && (aggregates == null || !aggregates.gaveUp()));
    Combine combiner = mayGain && !buffer.endsInGiant() ? combine : null;
    writtenAtLastSpill = written;
    payloadBytes += buffer.payloadBytes();
    List<RecordCursor> sorted = buffer.drain();
    if (repeated != null) {
      sorted = repeated.withRepeats(sorted);
    }
    for (int partition = 0; partition < sorted.size(); partition++) {
      writer.startSegment(partition);
      if (combiner == null) {
        writer.copy(sorted.get(partition));
      } else {
        combiner.run(sorted.get(partition), this::writeCombined);
      }
      writer.endSegment();
    }
    if (buffer.endsInGiant()) {
      // Lets go of all the arrays that have grown to its size.
      memory = new SortMemory();
      buffer = newBuffer.apply(memory);
    }
  }

  private void writeCombined(Object key, Object value) throws IOException {
    combinedRecord.clear();
    combined.append(key, value);
    writer.copy(combinedCursor.over(combinedRecord.array(), 0, combinedRecord.length()));
  }

  private final class Picked implements Contenders.Target {
    @Override
    public boolean takesContent() {
      return buffer.takesContent();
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
