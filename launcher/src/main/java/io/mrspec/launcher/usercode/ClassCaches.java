package io.mrspec.launcher.usercode;

import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.util.ReflectionUtils;

/** Hadoop's static caches of classes, which would keep a finished task's static fields alive. */
final class ClassCaches {
  private ClassCaches() {}

  static void forget(ClassLoader loader) {
    forget(loader, ReflectionUtils.class, "CONSTRUCTOR_CACHE");
    forget(loader, WritableComparator.class, "comparators");
  }

  private static void forget(ClassLoader loader, Class<?> owner, String name) {
    try {
      ((Map<?, ?>) FieldUtils.readDeclaredStaticField(owner, name, true))
          .keySet()
          .removeIf(type -> ((Class<?>) type).getClassLoader() == loader);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "this version of Hadoop has no " + owner.getName() + "." + name, e);
    }
  }
}
