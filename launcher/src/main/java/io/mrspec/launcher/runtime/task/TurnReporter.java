package io.mrspec.launcher.runtime.task;

import io.mrspec.launcher.runtime.engine.ContextReporter;
import java.util.IdentityHashMap;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** A task's reporter with counters that start at 0, as those of a new task would. */
final class TurnReporter extends ContextReporter {
  private final IdentityHashMap<Counter, Counter> own = new IdentityHashMap<>();

  TurnReporter(TaskAttemptContext task) {
    super(task);
  }

  @Override
  public synchronized Counter getCounter(String group, String name) {
    return own.computeIfAbsent(
        super.getCounter(group, name), real -> new OwnCounter(real, () -> 0));
  }

  synchronized void addToTask() {
    own.forEach((real, counter) -> real.increment(counter.getValue()));
  }
}
