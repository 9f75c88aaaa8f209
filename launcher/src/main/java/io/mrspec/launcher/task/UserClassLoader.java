package io.mrspec.launcher.task;

import io.mrspec.launcher.engine.ClassCaches;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Loads the user's jars and folders. They come before the launcher's libraries, so a plugin can
 * bring its own Guava or Jackson; only the classes that both sides must share do not.
 */
public final class UserClassLoader extends URLClassLoader {
  private static final List<String> SHARED =
      List.of(
          "java.",
          "org.apache.hadoop.",
          "org.slf4j.",
          "org.apache.log4j.",
          "io.mrspec.core.",
          "io.mrspec.launcher.");

  static {
    registerAsParallelCapable();
  }

  public UserClassLoader(List<File> classPath) {
    super(
        "user",
        classPath.stream().map(UserClassLoader::url).toArray(URL[]::new),
        UserClassLoader.class.getClassLoader());
  }

  /** Gives the configuration a new loader of its job's classes, whose static fields start fresh. */
  public static void install(Configuration conf) {
    List<File> classPath = TaskSettings.classPath(conf);
    if (!classPath.isEmpty()) {
      conf.setClassLoader(new UserClassLoader(classPath));
    }
  }

  /** Lets the configuration's loader, and whatever its static fields hold, be collected. */
  public static void release(Configuration conf) {
    if (conf.getClassLoader() instanceof UserClassLoader loader) {
      ClassCaches.forget(loader);
    }
  }

  /** Whether a class of this name is always the launcher's own, if the launcher has one. */
  public static boolean isShared(String className) {
    return SHARED.stream().anyMatch(className::startsWith);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      String file = name.replace('.', '/') + ".class";
      boolean ownFirst =
          !isShared(name)
              && findResource(file) != null
              && getPlatformClassLoader().getResource(file) == null;
      return ownFirst ? findClass(name) : super.loadClass(name, resolve);
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : super.getResource(name);
  }

  private static URL url(File file) {
    try {
      return file.getAbsoluteFile().toURI().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
