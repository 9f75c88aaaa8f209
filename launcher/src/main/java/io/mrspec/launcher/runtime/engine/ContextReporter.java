package io.mrspec.launcher.runtime.engine;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** A task's context as the reporter of another context. */
public class ContextReporter extends StatusReporter {
  private final TaskAttemptContext task;
  private final Map<Enum<?>, Counter> byEnum = new HashMap<>();

  public ContextReporter(TaskAttemptContext task) {
    this.task = task;
  }

  /** By its names, since the task's counters would keep the enum's class alive. */
  @Override
  public final synchronized Counter getCounter(Enum<?> name) {
    return byEnum.computeIfAbsent(
        name, key -> getCounter(key.getDeclaringClass().getName(), key.name()));
  }

  @Override
  public Counter getCounter(String group, String name) {
    return task.getCounter(group, name);
  }

  @Override
  public final void progress() {
    task.progress();
  }

  @Override
  public final float getProgress() {
    return task.getProgress();
  }

  @Override
  public final void setStatus(String status) {
    task.setStatus(status);
  }
}
