package io.mrspec.launcher.runtime.task;

import io.mrspec.core.row.BadRowException;
import io.mrspec.launcher.job.PartKeys;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.Callable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapRunnable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.util.ReflectionUtils;

/** The map side of a job in the old API, as a mapper of the current: its mapper, or its runner. */
final class OldMapper extends Mapper<Object, Object, Object, Object> {
  private final SplitReader input;

  OldMapper(SplitReader input) {
    this.input = input;
  }

  /** As in Hadoop, the classes are configured once the reader is open. */
  @Override
  @SuppressWarnings("unchecked") // the plan has checked the mapper's types
  public void run(Context context) throws IOException, InterruptedException {
    JobConf conf = (JobConf) context.getConfiguration();
    OutputCollector<Object, Object> out = OldApi.collector(context);
    Reporter reporter = new OldReporter(context);
    if (PartKeys.hasRunner(conf)) {
      MapRunnable<Object, Object, Object, Object> runner =
          ReflectionUtils.newInstance(conf.getMapRunnerClass(), conf);
      runner.run(new Records(context), out, reporter);
      return;
    }
    try (org.apache.hadoop.mapred.Mapper<Object, Object, Object, Object> mapper =
        ReflectionUtils.newInstance(conf.getMapperClass(), conf)) {
      while (context.nextKeyValue()) {
        try {
          mapper.map(context.getCurrentKey(), context.getCurrentValue(), out, reporter);
        } catch (IOException | RuntimeException e) {
          if (!(MapLoop.asRejection(e, context) instanceof BadRowException refusal)) {
            throw e;
          }
          refusal.rejectIn(context);
        }
      }
    }
  }

  /** The task's records, in whichever objects the runner brings. */
  private final class Records implements org.apache.hadoop.mapred.RecordReader<Object, Object> {
    private final Context context;

    Records(Context context) {
      this.context = context;
    }

    @Override
    public synchronized boolean next(Object key, Object value) throws IOException {
      try {
        if (input.reader() instanceof OldInputFormat.OldReader old) {
          old.readInto(key, value);
        }
        if (!context.nextKeyValue()) {
          return false;
        }
        copy(context.getCurrentKey(), key);
        copy(context.getCurrentValue(), value);
        return true;
      } catch (InterruptedException e) {
        throw (IOException) new InterruptedIOException().initCause(e);
      }
    }

    @Override
    public Object createKey() {
      return input.reader() instanceof OldInputFormat.OldReader old
          ? old.wrapped().createKey()
          : another(input.reader()::getCurrentKey);
    }

    @Override
    public Object createValue() {
      return input.reader() instanceof OldInputFormat.OldReader old
          ? old.wrapped().createValue()
          : another(input.reader()::getCurrentValue);
    }

    @Override
    public long getPos() throws IOException {
      return input.reader() instanceof OldInputFormat.OldReader old
          ? old.wrapped().getPos()
          : input.bytesRead();
    }

    @Override
    public float getProgress() {
      return input.progress();
    }

    @Override
    public void close() {}

    @SuppressWarnings("ReferenceEquality") // an old reader has filled the runner's own object
    private void copy(Object from, Object to) throws IOException {
      if (from != to) {
        ReflectionUtils.copy(context.getConfiguration(), from, to);
      }
    }

    private Object another(Callable<?> current) {
      try {
        return ReflectionUtils.newInstance(current.call().getClass(), context.getConfiguration());
      } catch (Exception e) {
        throw new IllegalStateException(
            "a map runner needs Writable records, or an input format of the old API", e);
      }
    }
  }
}
