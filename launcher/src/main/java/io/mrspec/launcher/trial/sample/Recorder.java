package io.mrspec.launcher.trial.sample;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.row.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.DataOutputBuffer;
import org.jspecify.annotations.Nullable;

/** Keeps what a task writes, up to a limit at which it stops the task. */
final class Recorder implements ObjectEmitter.Target<Object, Object> {
  /** What is kept of each key and value. */
  enum Keeps {
    TEXT,
    BYTES,
    BOTH
  }

  private static final int MAX_RECORDS = 1 << 16;
  private static final long MAX_CHARACTERS = 16 << 20;

  private final List<SampledRecord> records = new ArrayList<>();
  private final DataOutputBuffer buffer = new DataOutputBuffer();
  private final Keeps keeps;
  private final int source;
  private final int task;
  private final int partition;
  private long characters;

  /** The records are marked with the three numbers. */
  Recorder(Keeps keeps, int source, int task, int partition) {
    this.keeps = keeps;
    this.source = source;
    this.task = task;
    this.partition = partition;
  }

  @Override
  public void write(@Nullable Object key, @Nullable Object value) throws IOException {
    if (records.size() >= MAX_RECORDS
        || characters > MAX_CHARACTERS
        || isTooLarge(key)
        || isTooLarge(value)) {
      throw new SampleFullException();
    }
    SampledRecord record = new SampledRecord(item(key), item(value), source, task, partition);
    characters += record.key().length() + record.value().length();
    records.add(record);
  }

  List<SampledRecord> records() {
    return records;
  }

  /** A run may never call the {@code write} of a result, so that need not work. */
  private boolean isTooLarge(@Nullable Object written) throws IOException {
    return (keeps != Keeps.TEXT || written instanceof BinaryComparable) && Item.isTooLarge(written);
  }

  private Item item(@Nullable Object written) throws IOException {
    if (keeps == Keeps.BYTES) {
      return Item.unprinted(written, buffer);
    }
    // A preview shows the cells of a row.
    boolean isRow = written != null && written.getClass() == Tuple.class;
    return keeps == Keeps.BOTH || isRow ? Item.of(written, buffer) : Item.printed(written);
  }
}
