package io.mrspec.launcher.jar;

import io.mrspec.launcher.usercode.UserClassLoader;
import java.io.File;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The loader of the driver's own classes, which lasts as long as the process. */
final class DriverLoader extends UserClassLoader {
  private final Set<String> loaded = ConcurrentHashMap.newKeySet();
  private final IntUnaryOperator ending;

  static {
    registerAsParallelCapable();
  }

  /** Before the driver exits, {@code ending} turns its status into the process's. */
  DriverLoader(List<File> classPath, IntUnaryOperator ending) {
    super(classPath);
    this.ending = ending;
  }

  /** The internal names of the classes that it has defined so far. */
  Set<String> loaded() {
    return Set.copyOf(loaded);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> type = super.loadClass(name, resolve);
    if (equals(type.getClassLoader())) {
      loaded.add(name.replace('.', '/'));
    }
    return type;
  }

  @Override
  protected boolean allowsExit(String method, @Nullable Object status) {
    if (DriverJob.isOnThisThread()) {
      return false;
    }
    if (status instanceof Integer given) {
      int own = ending.applyAsInt(given);
      if (own != given && method.equals("halt")) {
        Runtime.getRuntime().halt(own);
      } else if (own != given) {
        System.exit(own);
      }
    }
    return true;
  }
}
