package io.mrspec.launcher.runtime.engine;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * The thread on which a task reports its progress. Hadoop leaves that of a failed task running, and
 * if it can't report, as with too many counters, it ends the whole process.
 */
public final class ReporterThread {
  private ReporterThread() {}

  /** Takes the context that Hadoop gave a task's mapper or reducer. */
  public static void stop(TaskInputOutputContext<?, ?, ?, ?> context) {
    Object found = context;
    try {
      String inner = context instanceof MapContext ? "mapContext" : "reduceContext";
      for (String field : List.of(inner, "reporter", "this$0", "taskDone")) {
        found = FieldUtils.readField(found, field, true);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    ((AtomicBoolean) found).set(true);
  }
}
