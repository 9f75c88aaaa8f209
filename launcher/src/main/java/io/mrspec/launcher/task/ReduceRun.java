package io.mrspec.launcher.task;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.engine.EmptyReduceContext;
import io.mrspec.launcher.engine.Groups;
import io.mrspec.launcher.engine.KeyOrder;
import io.mrspec.launcher.engine.RecordCursor;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;

/**
 * Runs a job's reducer or combiner over sorted records: in a task, or in the launcher on a sample.
 */
public final class ReduceRun {
  private static final int GROUPS_PER_REPORT = 1 << 6;

  private ReduceRun() {}

  /** Runs a new combiner, as Hadoop does for each partition of a spill that has records. */
  public static void combine(
      TaskInputOutputContext<?, ?, ?, ?> task,
      RecordCursor sorted,
      ObjectEmitter.Target<Object, Object> out)
      throws IOException, InterruptedException {
    JobConf conf = (JobConf) task.getConfiguration();
    Groups groups = new Groups(sorted, KeyOrder.combinerGroupingOf(conf), conf);
    if (groups.hasRecords()) {
      run(Role.COMBINER, new GroupsContext(EmptyReduceContext.of(task), groups, out));
    }
  }

  /** Runs a new reducer, and returns the groups that it has read. */
  public static Groups reduce(
      TaskInputOutputContext<?, ?, ?, ?> task,
      RecordCursor sorted,
      ObjectEmitter.Target<Object, Object> out)
      throws IOException, InterruptedException {
    JobConf conf = (JobConf) task.getConfiguration();
    Groups groups = new Groups(sorted, KeyOrder.groupingOf(conf), conf);
    run(Role.REDUCER, new GroupsContext(EmptyReduceContext.of(task), groups, out));
    return groups;
  }

  /** Runs a new reducer on the records of Hadoop's own context. */
  static void reduceStock(
      ReduceContext<Object, Object, Object, Object> task, ObjectEmitter.Target<Object, Object> out)
      throws TaskFailure {
    run(Role.REDUCER, new RedirectedContext(task, out));
  }

  @SuppressWarnings("unchecked") // the plan has checked the reducer's types
  private static void run(Role role, RedirectedContext context) throws TaskFailure {
    JobConf conf = (JobConf) context.getConfiguration();
    try {
      ((Reducer<Object, Object, Object, Object>)
              PartKeys.create(conf, role).orElseGet(Reducer::new))
          .run(context);
    } catch (Throwable thrown) {
      String name = PartKeys.className(conf, role).orElse(Reducer.class.getName());
      throw TaskFailure.inJob(conf, thrown, role.key() + " " + name, context.place());
    }
  }

  private static class RedirectedContext
      extends WrappedReducer<Object, Object, Object, Object>.Context {
    private final ObjectEmitter.Target<Object, Object> out;

    RedirectedContext(
        ReduceContext<Object, Object, Object, Object> task,
        ObjectEmitter.Target<Object, Object> out) {
      new WrappedReducer<Object, Object, Object, Object>().super(task);
      this.out = out;
    }

    @Override
    public final void write(Object key, Object value) throws IOException, InterruptedException {
      out.write(key, value);
    }

    String place() {
      try {
        return getCurrentKey() == null
            ? ""
            : "at the key '" + BadRecord.excerpt(getCurrentKey().toString()) + "'";
      } catch (IOException | InterruptedException | RuntimeException e) {
        return "";
      }
    }
  }

  private static final class GroupsContext extends RedirectedContext {
    private final Groups groups;
    private final Iterable<Object> values;
    private boolean onGroup;

    GroupsContext(
        ReduceContext<Object, Object, Object, Object> task,
        Groups groups,
        ObjectEmitter.Target<Object, Object> out) {
      super(task, out);
      this.groups = groups;
      values = () -> groups;
    }

    @Override
    public boolean nextKey() throws IOException, InterruptedException {
      if (groups.groupCount() % GROUPS_PER_REPORT == 0) {
        progress();
      }
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedException();
      }
      onGroup = groups.nextGroup();
      return onGroup;
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      return groups.nextRecord();
    }

    @Override
    public Object getCurrentKey() {
      return groups.key();
    }

    @Override
    public Object getCurrentValue() {
      return groups.value();
    }

    @Override
    public Iterable<Object> getValues() {
      return values;
    }

    @Override
    String place() {
      return onGroup ? super.place() : "";
    }
  }
}
