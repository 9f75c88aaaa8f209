package io.mrspec.launcher.runtime.task;

import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** A task's context as the old API's {@code Reporter}. */
public final class OldReporter implements Reporter {
  private final TaskAttemptContext context;

  OldReporter(TaskAttemptContext context) {
    this.context = context;
  }

  @Override
  public void progress() {
    context.progress();
  }

  @Override
  public void setStatus(String status) {
    context.setStatus(status);
  }

  @Override
  public org.apache.hadoop.mapred.Counters.Counter getCounter(Enum<?> name) {
    return (org.apache.hadoop.mapred.Counters.Counter) context.getCounter(name);
  }

  @Override
  public org.apache.hadoop.mapred.Counters.Counter getCounter(String group, String name) {
    return (org.apache.hadoop.mapred.Counters.Counter) context.getCounter(group, name);
  }

  @Override
  public void incrCounter(Enum<?> name, long amount) {
    context.getCounter(name).increment(amount);
  }

  @Override
  public void incrCounter(String group, String name, long amount) {
    context.getCounter(group, name).increment(amount);
  }

  @Override
  public org.apache.hadoop.mapred.InputSplit getInputSplit() {
    if (!(context instanceof MapContext<?, ?, ?, ?> map)) {
      throw new UnsupportedOperationException("Input only available on map");
    }
    return OldInputFormat.unwrap(map.getInputSplit());
  }

  @Override
  public float getProgress() {
    return context.getProgress();
  }
}
