package io.mrspec.launcher.runtime.task;

import static java.lang.invoke.MethodType.methodType;

import io.mrspec.core.row.BadRowException;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;

/** The steps of {@code Mapper.run}, so that a task can go on after a record that is rejected. */
final class MapLoop {
  private static final MethodHandle SETUP = method("setup", Mapper.Context.class);
  private static final MethodHandle MAP =
      method("map", Object.class, Object.class, Mapper.Context.class);
  private static final MethodHandle CLEANUP = method("cleanup", Mapper.Context.class);

  private final Mapper<Object, Object, Object, Object> mapper;
  private final Mapper<Object, Object, Object, Object>.Context context;

  MapLoop(
      Mapper<Object, Object, Object, Object> mapper,
      Mapper<Object, Object, Object, Object>.Context context) {
    this.mapper = mapper;
    this.context = context;
  }

  static boolean hasOwnRun(Class<?> mapper) {
    try {
      return mapper.getMethod("run", Mapper.Context.class).getDeclaringClass() != Mapper.class;
    } catch (NoSuchMethodException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  void run() throws IOException, InterruptedException {
    if (hasOwnRun(mapper.getClass())) {
      mapper.run(context);
      return;
    }
    setup();
    try {
      while (context.nextKeyValue()) {
        try {
          map(context.getCurrentKey(), context.getCurrentValue());
        } catch (BadRowException e) {
          e.rejectIn(context);
        }
      }
    } finally {
      cleanup();
    }
  }

  void setup() {
    call(SETUP);
  }

  void map(Object key, Object value) {
    try {
      MAP.invokeExact(mapper, key, value, context);
    } catch (Throwable thrown) {
      throw ExceptionUtils.asRuntimeException(asRejection(thrown, context));
    }
  }

  /** What a call of {@code map} threw, as a {@link BadRowException} if the job asks for that. */
  static Throwable asRejection(Throwable thrown, TaskAttemptContext task) {
    boolean rejects =
        task.getTaskAttemptID().getTaskType() == TaskType.MAP
            && BadRowException.standsForErrors(task.getConfiguration());
    return rejects
        ? BadRowException.standingFor(thrown).<Throwable>map(refusal -> refusal).orElse(thrown)
        : thrown;
  }

  void cleanup() {
    call(CLEANUP);
  }

  private void call(MethodHandle method) {
    try {
      method.invokeExact(mapper, context);
    } catch (Throwable thrown) {
      throw ExceptionUtils.asRuntimeException(thrown);
    }
  }

  /** These methods are protected. */
  private static MethodHandle method(String name, Class<?>... parameters) {
    try {
      return MethodHandles.privateLookupIn(Mapper.class, MethodHandles.lookup())
          .findVirtual(Mapper.class, name, methodType(void.class, parameters));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
