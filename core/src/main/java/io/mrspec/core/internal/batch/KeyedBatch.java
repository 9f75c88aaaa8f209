package io.mrspec.core.internal.batch;

import io.mrspec.core.record.Bytes;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Many records of a mapper, whose objects are made only for those that must be shuffled. */
public interface KeyedBatch {
  /** The most records in a batch. */
  int CAPACITY = 1024;

  /** An emitter that can make use of whole batches. */
  interface Taker {
    /** False if it has no quicker way for these than one record after another. */
    boolean takeAll(KeyedBatch batch) throws IOException, InterruptedException;
  }

  int size();

  /** The content of each key, without the length that is serialized before it. */
  Texts keys();

  /** For each key, where its group's columns end and those that order the group start. */
  int[] groupEnds();

  /** A record's key, until the next call. */
  Object key(int record);

  /** A record's value, until the next call. */
  Object value(int record);

  /** How the values can be aggregated, if they can. It is one object for all batches of a task. */
  @Nullable States states();

  /** Bytes for each record that are equal exactly where the keys are, until {@link #keys}. */
  Texts groups();

  /** The key that one of {@link #groups} stands for, until the next call. */
  Object keyOf(Bytes group);

  /** The value that one key's states stand for, until the next call. */
  Object valueOf(long[] slots, int place);
}
