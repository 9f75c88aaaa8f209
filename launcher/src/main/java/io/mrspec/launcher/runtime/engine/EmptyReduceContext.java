package io.mrspec.launcher.runtime.engine;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.ReduceContext;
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
        new ContextReporter(task),
        null,
        none,
        none);
  }
}
