package io.mrspec.launcher.runtime.task;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Hands Hadoop the splits that the launcher has made. {@link MapperHost} reads them itself, so this
 * format's reader has no records, and only carries the task's progress.
 */
public final class HostedInputFormat extends InputFormat<Object, Object> {
  private static final ThreadLocal<List<TaskSplit>> SUBMITTING = new ThreadLocal<>();

  /** Submits a job with these splits. Hadoop asks for them on the submitting thread. */
  public static void submit(Job job, List<TaskSplit> splits)
      throws IOException, InterruptedException, ClassNotFoundException {
    SUBMITTING.set(splits);
    try {
      job.submit();
    } finally {
      SUBMITTING.remove();
    }
  }

  static boolean isSubmitting() {
    return SUBMITTING.get() != null;
  }

  /** Tells Hadoop how much of a map task's input has been read. */
  static void report(MapContext<?, ?, ?, ?> context, float fraction)
      throws IOException, InterruptedException {
    ((ProgressOnly) context.getCurrentKey()).fraction = fraction;
    context.nextKeyValue();
  }

  @Override
  public List<InputSplit> getSplits(JobContext context) {
    return List.copyOf(SUBMITTING.get());
  }

  @Override
  public RecordReader<Object, Object> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new ProgressOnly();
  }

  private static final class ProgressOnly extends RecordReader<Object, Object> {
    private float fraction;

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {}

    @Override
    public boolean nextKeyValue() {
      return false;
    }

    @Override
    public Object getCurrentKey() {
      return this;
    }

    @Override
    public Object getCurrentValue() {
      return this;
    }

    @Override
    public float getProgress() {
      return fraction;
    }

    @Override
    public void close() {}
  }
}
