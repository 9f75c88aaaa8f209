package io.mrspec.launcher.command;

import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Passes on what a program reports on its standard error. Streaming asks for nothing else. */
record CountsAndStatus(TaskAttemptContext context) implements Reporter {
  @Override
  public void progress() {
    context.progress();
  }

  @Override
  public void setStatus(String status) {
    context.setStatus(status);
  }

  @Override
  public void incrCounter(String group, String name, long amount) {
    context.getCounter(group, name).increment(amount);
  }

  @Override
  public void incrCounter(Enum<?> name, long amount) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Counters.Counter getCounter(Enum<?> name) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Counters.Counter getCounter(String group, String name) {
    throw new UnsupportedOperationException();
  }

  @Override
  public InputSplit getInputSplit() {
    throw new UnsupportedOperationException();
  }

  @Override
  public float getProgress() {
    return context.getProgress();
  }
}
