package io.mrspec.launcher.runtime.task;

import static java.lang.invoke.MethodType.methodType;

import io.mrspec.core.row.BadRowException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.apache.hadoop.mapreduce.Mapper;

/** {@code Mapper.run}, but it goes on after a record that {@code map} rejects. */
final class MapLoop {
  private static final MethodHandle SETUP = method("setup", Mapper.Context.class);
  private static final MethodHandle MAP =
      method("map", Object.class, Object.class, Mapper.Context.class);
  private static final MethodHandle CLEANUP = method("cleanup", Mapper.Context.class);

  private MapLoop() {}

  static void run(
      Mapper<Object, Object, Object, Object> mapper,
      Mapper<Object, Object, Object, Object>.Context context,
      SplitReader input)
      throws Throwable {
    if (mapper.getClass().getMethod("run", Mapper.Context.class).getDeclaringClass()
        != Mapper.class) {
      mapper.run(context);
      return;
    }
    SETUP.invokeExact(mapper, context);
    try {
      while (context.nextKeyValue()) {
        try {
          MAP.invokeExact(mapper, context.getCurrentKey(), context.getCurrentValue(), context);
        } catch (BadRowException e) {
          input.reject(e.reason());
        }
      }
    } finally {
      CLEANUP.invokeExact(mapper, context);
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
