package io.mrspec.launcher.runtime.task;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Hadoop's counters of records and bytes, as the user's class sees them while it runs. The hosts
 * count in plain fields, which are read only when somebody asks.
 */
final class LiveCounters {
  private final TaskAttemptContext task;
  private final IdentityHashMap<Counter, Counter> shown = new IdentityHashMap<>();
  private final List<Counter> kept = new ArrayList<>();

  LiveCounters(TaskAttemptContext task) {
    this.task = task;
  }

  /** Shows a count that somebody else will report. */
  void show(Enum<?> name, LongSupplier count) {
    Counter real = task.getCounter(name);
    shown.put(real, new OwnCounter(real, count));
  }

  /** Shows a count, and has {@link #report} make it the task's. */
  void keep(Enum<?> name, LongSupplier count) {
    show(name, count);
    kept.add(task.getCounter(name));
  }

  /** What the user's class gets for one of the task's counters, by whichever name it asked. */
  Counter viewOf(Counter real) {
    return shown.getOrDefault(real, real);
  }

  void report() {
    kept.forEach(real -> real.setValue(viewOf(real).getValue()));
  }
}
