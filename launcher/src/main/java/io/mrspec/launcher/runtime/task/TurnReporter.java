package io.mrspec.launcher.runtime.task;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** A task's reporter with counters that start at 0, as those of a new task would. */
final class TurnReporter extends StatusReporter {
  private final TaskAttemptContext task;
  private final IdentityHashMap<Counter, Counter> own = new IdentityHashMap<>();
  private final Map<Enum<?>, Counter> byEnum = new HashMap<>();

  TurnReporter(TaskAttemptContext task) {
    this.task = task;
  }

  /** By its names, since the task's counters would keep the enum's class alive. */
  @Override
  public synchronized Counter getCounter(Enum<?> name) {
    return byEnum.computeIfAbsent(
        name, key -> getCounter(key.getDeclaringClass().getName(), key.name()));
  }

  @Override
  public synchronized Counter getCounter(String group, String name) {
    return own.computeIfAbsent(task.getCounter(group, name), real -> new OwnCounter(real, () -> 0));
  }

  @Override
  public void progress() {
    task.progress();
  }

  @Override
  public float getProgress() {
    return task.getProgress();
  }

  @Override
  public void setStatus(String status) {
    task.setStatus(status);
  }

  synchronized void addToTask() {
    own.forEach((real, counter) -> real.increment(counter.getValue()));
  }
}
