package io.mrspec.launcher.runtime.task;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.row.BadRowException;
import io.mrspec.launcher.runtime.engine.ContextReporter;
import io.mrspec.launcher.runtime.engine.Contexts;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** What one mapper of an {@link InlineChain} sees: its own settings, records and output. */
final class LinkContext extends WrappedMapper<Object, Object, Object, Object>.Context
    implements BadRowException.Taker {
  private final TaskInputOutputContext<Object, Object, Object, Object> task;
  private final Configuration conf;
  private final ObjectEmitter.Target<Object, Object> out;
  private final boolean isFirst;
  private @Nullable Object key;
  private @Nullable Object value;

  LinkContext(
      TaskInputOutputContext<Object, Object, Object, Object> task,
      Configuration conf,
      ObjectEmitter.Target<Object, Object> out,
      boolean isFirst) {
    new WrappedMapper<Object, Object, Object, Object>().super(asMapContext(task, conf));
    this.task = task;
    this.conf = conf;
    this.out = out;
    this.isFirst = isFirst;
  }

  /** As in Hadoop's chains, the mapper gets copies, which it may keep or change. */
  synchronized void hand(Object nextKey, Object nextValue, MapLoop mapper) throws IOException {
    key = copy(nextKey);
    value = copy(nextValue);
    mapper.map(key, value);
  }

  @Override
  public Configuration getConfiguration() {
    return conf;
  }

  @Override
  public boolean nextKeyValue() throws IOException, InterruptedException {
    if (!isFirst) {
      throw new IllegalStateException(
          "a later link of a chain may ask for records only in a 'run' of its own");
    }
    return task.nextKeyValue();
  }

  @Override
  public @Nullable Object getCurrentKey() throws IOException, InterruptedException {
    return isFirst ? task.getCurrentKey() : key;
  }

  @Override
  public @Nullable Object getCurrentValue() throws IOException, InterruptedException {
    return isFirst ? task.getCurrentValue() : value;
  }

  @Override
  public void write(Object nextKey, Object nextValue) throws IOException, InterruptedException {
    out.write(nextKey, nextValue);
  }

  @Override
  public void reject(String reason) throws IOException, InterruptedException {
    if (!(task instanceof BadRowException.Taker taker)) {
      throw new BadRowException(reason);
    }
    taker.reject(reason);
  }

  private Object copy(Object item) throws IOException {
    return ReflectionUtils.copy(conf, item, ReflectionUtils.newInstance(item.getClass(), conf));
  }

  private static MapContext<Object, Object, Object, Object> asMapContext(
      TaskInputOutputContext<Object, Object, Object, Object> task, Configuration conf) {
    if (task instanceof MapContext<Object, Object, Object, Object> map) {
      return map;
    }
    return Contexts.map(
        conf, task.getTaskAttemptID(), task.getOutputCommitter(), new ContextReporter(task));
  }
}
