package io.mrspec.launcher.runtime.task;

import java.util.function.LongSupplier;
import org.apache.hadoop.mapreduce.Counter;

/** Stands in for one of a task's counters, in either API, with a value of its own. */
public final class OwnCounter extends org.apache.hadoop.mapred.Counters.Counter {
  private final Counter real;
  private final LongSupplier counted;

  /** Its value is what {@code counted} gives, and what has been added to it. */
  OwnCounter(Counter real, LongSupplier counted) {
    this.real = real;
    this.counted = counted;
  }

  @Override
  public String getName() {
    return real.getName();
  }

  @Override
  public String getDisplayName() {
    return real.getDisplayName();
  }

  @Override
  public long getValue() {
    return super.getValue() + counted.getAsLong();
  }

  @Override
  public long getCounter() {
    return getValue();
  }
}
