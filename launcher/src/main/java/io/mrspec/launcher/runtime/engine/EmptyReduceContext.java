package io.mrspec.launcher.runtime.engine;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;

/** A reduce context with a task's configuration and counters, and no records of its own. */
public final class EmptyReduceContext {
  private EmptyReduceContext() {}

  @SuppressWarnings("unchecked") // no record ever passes through it
  public static ReduceContext<Object, Object, Object, Object> of(
      TaskInputOutputContext<?, ?, ?, ?> task) throws IOException, InterruptedException {
    if (task instanceof ReduceContext) {
      return (ReduceContext<Object, Object, Object, Object>) task;
    }
    Class<Object> none = (Class<Object>) (Class<?>) NullWritable.class;
    return new ReduceContextImpl<>(
        task.getConfiguration(),
        task.getTaskAttemptID(),
        new NoRecords(),
        new GenericCounter(),
        new GenericCounter(),
        null,
        task.getOutputCommitter(),
        reporterOf(task),
        null,
        none,
        none);
  }

  /**
   * Finds an enum's counter by name, since the task's counters would keep the enum's class alive.
   */
  private static StatusReporter reporterOf(TaskAttemptContext task) {
    Map<Enum<?>, Counter> known = new HashMap<>();
    return new StatusReporter() {
      @Override
      public synchronized Counter getCounter(Enum<?> name) {
        return known.computeIfAbsent(
            name, key -> task.getCounter(key.getDeclaringClass().getName(), key.name()));
      }

      @Override
      public Counter getCounter(String group, String name) {
        return task.getCounter(group, name);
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
    };
  }
}
