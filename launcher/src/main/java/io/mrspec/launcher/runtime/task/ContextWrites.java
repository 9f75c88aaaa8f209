package io.mrspec.launcher.runtime.task;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.row.ResultRows;
import java.io.IOException;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** What {@code context.write} does. As in Hadoop, any number of threads may call it at once. */
final class ContextWrites {
  private final ObjectEmitter.Target<Object, Object> out;
  private final @Nullable WriterLock lock;
  private final @Nullable TaskAttemptContext timed;
  private long count;

  ContextWrites(TaskAttemptContext task, Role role, ObjectEmitter.Target<Object, Object> out) {
    this.out = out;
    boolean isStateless = KnownClasses.isStateless(task.getConfiguration(), role);
    boolean isLocked = !isStateless && !KnownClasses.writesRows(task.getConfiguration(), role);
    lock = isLocked ? new WriterLock() : null;
    timed = isStateless || LocalTasks.isWatched(task.getConfiguration()) ? null : task;
  }

  void write(Object key, Object value) throws IOException, InterruptedException {
    boolean isShared = lock != null && lock.enter();
    try {
      out.write(key, value);
      count++;
    } finally {
      if (lock != null) {
        lock.leave(isShared);
      }
    }
    showLife();
  }

  synchronized boolean takeRows(Vector[] vectors, int[] rows, int rowCount) throws IOException {
    if (!(out instanceof ResultRows.Taker taker && taker.takeRows(vectors, rows, rowCount))) {
      return false;
    }
    count += rowCount;
    showLife();
    return true;
  }

  /** Whether {@link #showLife} does anything. */
  boolean isTimed() {
    return timed != null;
  }

  /** A cluster kills a task that is silent for long, and the user's class may be slow. */
  void showLife() {
    if (timed != null) {
      timed.progress();
    }
  }

  long count() {
    return count;
  }
}
