package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Buffers a map task's records, and each time that memory is spent sorts, combines and writes them.
 */
final class Spills {
  final SpillFailure failure = new SpillFailure();

  private final JobConf conf;
  private final Partitions partitions;
  private final @Nullable Combine combine;
  private final BooleanSupplier combiningPays;
  private final SegmentWriter writer;
  private final long sortBytes;
  private final long spilledBefore;
  private final Bytes combinedRecord = new Bytes();
  private final BlockCursor combinedCursor = new BlockCursor();
  private final RecordEncoder combined;
  private SortMemory memory;
  private SortBuffer buffer;
  private @Nullable RepeatedKeys repeated;
  private boolean hasUncombined;
  private long payloadBytes;

  /** With a combiner it takes a third of the task's memory, and leaves the rest to a table. */
  Spills(
      JobConf conf,
      Partitions partitions,
      @Nullable Combine combine,
      BooleanSupplier combiningPays,
      SegmentWriter writer,
      SortMemory memory) {
    this.conf = conf;
    this.partitions = partitions;
    this.combine = combine;
    this.combiningPays = combiningPays;
    this.writer = writer;
    this.memory = memory;
    sortBytes = Math.min(Tuning.MAX_SORT_BYTES, Tuning.budget(conf) / (combine == null ? 1 : 3));
    spilledBefore = writer.recordCount();
    buffer = new SortBuffer(conf, partitions, sortBytes, memory);
    combined =
        new RecordEncoder(
            combinedRecord,
            conf.getMapOutputKeyClass(),
            conf.getMapOutputValueClass(),
            "the combiner's output");
  }

  /** Has a table of so many bytes gather the records, which must then all come in batches. */
  void gatherRepeatedKeys(long budget) {
    repeated = new RepeatedKeys(buffer, budget, memory, this::spill);
  }

  void add(Object key, Object value) throws IOException, InterruptedException {
    failure.throwIfAny();
    hasUncombined = true;
    addCombined(key, value);
  }

  /** Adds a record from a table, for which the combiner need not run. */
  void addCombined(Object key, Object value) throws IOException, InterruptedException {
    if (!buffer.add(key, value)) {
      spill();
    }
  }

  /** Whether {@link #addContent} can stand for {@link #add}. */
  boolean takesContent() {
    return buffer.takesContent();
  }

  void addContent(byte[] content, int from, int to) throws IOException, InterruptedException {
    hasUncombined = true;
    if (!buffer.addContent(content, from, to)) {
      spill();
    }
  }

  void addAll(WaitingRecords records) throws IOException, InterruptedException {
    RepeatedKeys gathering = repeated;
    if (gathering == null) {
      for (int index = 0; index < records.count(); index++) {
        hasUncombined = true;
        buffer.add(records, index, 0);
        if (buffer.isFull()) {
          spill();
        }
      }
    } else if (!gathering.addAll(records)) {
      payloadBytes += gathering.payloadBytes();
      repeated = null;
      hasUncombined = true;
    }
  }

  /** A few small spills cost less than the fresh memory for one large one. */
  void stopGrowing() {
    buffer.stopGrowing();
  }

  void finish() throws IOException, InterruptedException {
    spill();
    payloadBytes += repeated == null ? 0 : repeated.payloadBytes();
  }

  long recordsWritten() {
    return writer.recordCount() - spilledBefore;
  }

  /** The bytes of all the keys and values that it has been given, once it has finished. */
  long payloadBytes() {
    return payloadBytes;
  }

  SortMemory memory() {
    return memory;
  }

  private void spill() throws IOException, InterruptedException {
    failure.throwIfAny();
    try {
      if (buffer.count() > 0) {
        sortAndWrite();
      }
    } catch (Throwable thrown) {
      failure.keep(thrown);
      throw thrown;
    }
  }

  private void sortAndWrite() throws IOException, InterruptedException {
    boolean mayGain = repeated != null || (hasUncombined && combiningPays.getAsBoolean());
    // A giant record is not worth a combiner's copies.
    Combine combiner = mayGain && !buffer.endsInGiant() ? combine : null;
    hasUncombined = false;
    payloadBytes += buffer.payloadBytes();
    List<RecordCursor> sorted = buffer.drain();
    sorted = repeated == null ? sorted : repeated.withRepeats(sorted);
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
      buffer = new SortBuffer(conf, partitions, sortBytes, memory);
    }
  }

  private void writeCombined(Object key, Object value) throws IOException {
    combinedRecord.clear();
    combined.append(key, value);
    writer.copy(combinedCursor.over(combinedRecord.array(), 0, combinedRecord.length()));
  }
}
