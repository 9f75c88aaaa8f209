package io.mrspec.launcher.runtime.task;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.row.ResultRows;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.runtime.engine.EmptyReduceContext;
import io.mrspec.launcher.runtime.engine.Groups;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.runtime.engine.RecordCursor;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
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
      new GroupsContext(EmptyReduceContext.of(task), Role.COMBINER, groups, out).run();
    }
  }

  /** Runs a new reducer, and returns the groups that it has read. */
  public static Groups reduce(
      TaskInputOutputContext<?, ?, ?, ?> task,
      RecordCursor sorted,
      ObjectEmitter.Target<Object, Object> out)
      throws IOException, InterruptedException {
    GroupsContext context = reducerContext(task, sorted, out);
    context.run();
    return context.groups;
  }

  /** The same in a real task, whose counters it sets. */
  static void reduceFast(
      ReduceContext<?, ?, ?, ?> task, RecordCursor sorted, ObjectEmitter.Target<Object, Object> out)
      throws IOException, InterruptedException {
    reducerContext(task, sorted, out).run().report();
  }

  /** Runs a new reducer on the records of Hadoop's own context. */
  static void reduceStock(
      ReduceContext<Object, Object, Object, Object> task, ObjectEmitter.Target<Object, Object> out)
      throws TaskFailure {
    new RedirectedContext(task, Role.REDUCER, out).run().report();
  }

  private static GroupsContext reducerContext(
      TaskInputOutputContext<?, ?, ?, ?> task,
      RecordCursor sorted,
      ObjectEmitter.Target<Object, Object> out)
      throws IOException, InterruptedException {
    JobConf conf = (JobConf) task.getConfiguration();
    Groups groups = new Groups(sorted, KeyOrder.groupingOf(conf), conf);
    GroupsContext context =
        new GroupsContext(EmptyReduceContext.of(task), Role.REDUCER, groups, out);
    context.counters.keep(TaskCounter.REDUCE_INPUT_GROUPS, groups::groupCount);
    context.counters.keep(TaskCounter.REDUCE_INPUT_RECORDS, groups::recordCount);
    return context;
  }

  /** Public, as {@link MapRun.HostedContext} is. */
  public static class RedirectedContext
      extends WrappedReducer<Object, Object, Object, Object>.Context implements ResultRows.Taker {
    final ContextWrites writes;
    final LiveCounters counters;
    private final Role role;

    RedirectedContext(
        ReduceContext<Object, Object, Object, Object> task,
        Role role,
        ObjectEmitter.Target<Object, Object> out) {
      new WrappedReducer<Object, Object, Object, Object>().super(task);
      this.role = role;
      writes = new ContextWrites(task, role, out);
      counters = new LiveCounters(task);
    }

    @SuppressWarnings("unchecked") // the plan has checked the reducer's types
    final LiveCounters run() throws TaskFailure {
      JobConf conf = (JobConf) getConfiguration();
      try {
        Object reducer = Parts.create(conf, role).orElseGet(Reducer::new);
        if (role == Role.REDUCER) {
          counters.keep(TaskCounter.REDUCE_OUTPUT_RECORDS, writes::count);
          if (reducer instanceof OldReducer old) {
            counters.keep(TaskCounter.REDUCE_INPUT_RECORDS, old::valuesRead);
          }
        }
        ((Reducer<Object, Object, Object, Object>) reducer).run(this);
        return counters;
      } catch (Throwable thrown) {
        String name = PartKeys.className(conf, role).orElse(Reducer.class.getName());
        throw TaskFailure.inJob(conf, thrown, role.key() + " " + name, place());
      }
    }

    @Override
    public final void write(Object key, Object value) throws IOException, InterruptedException {
      writes.write(key, value);
    }

    @Override
    public final boolean takeRows(Vector[] vectors, int[] rows, int count) throws IOException {
      return writes.takeRows(vectors, rows, count);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop's signature
    public final Counter getCounter(Enum name) {
      return counters.viewOf(super.getCounter(name));
    }

    @Override
    public final Counter getCounter(String group, String name) {
      return counters.viewOf(super.getCounter(group, name));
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

  /** The context whose records come straight from the merge. */
  public static final class GroupsContext extends RedirectedContext {
    private final Groups groups;
    private final Iterable<Object> values;
    private boolean onGroup;

    GroupsContext(
        ReduceContext<Object, Object, Object, Object> task,
        Role role,
        Groups groups,
        ObjectEmitter.Target<Object, Object> out) {
      super(task, role, out);
      this.groups = groups;
      values = () -> groups;
      if (writes.isTimed()) {
        groups.onEachRecord(writes::showLife);
      }
    }

    @Override
    public boolean nextKey() throws IOException, InterruptedException {
      if (groups.groupCount() % GROUPS_PER_REPORT == 0) {
        progress();
      }
      writes.showLife();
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
