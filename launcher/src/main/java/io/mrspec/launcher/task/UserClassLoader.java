package io.mrspec.launcher.task;

import io.mrspec.launcher.engine.ClassCaches;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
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

  /**
   * Java's serialization looks for classes in its caller's loader, so each loader of this kind has
   * its own copy of the Hadoop classes that call it.
   */
  private static final String JAVA_SERIALIZATION =
      "org.apache.hadoop.io.serializer.JavaSerialization";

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
      URL own = isShared(name) ? null : findResource(file);
      try {
        if (own != null && getPlatformClassLoader().getResource(file) == null) {
          return defineOwn(name, own);
        }
        return name.startsWith(JAVA_SERIALIZATION)
            ? defineCopy(name, file)
            : super.loadClass(name, resolve);
      } catch (IOException | URISyntaxException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  private Class<?> defineCopy(String name, String file) throws IOException, ClassNotFoundException {
    try (InputStream in = getParent().getResourceAsStream(file)) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    }
  }

  private Class<?> defineOwn(String name, URL resource)
      throws IOException, URISyntaxException, ClassNotFoundException {
    if (!(resource.openConnection() instanceof JarURLConnection inJar)) {
      byte[] bytes = Files.readAllBytes(new File(resource.toURI()).toPath());
      return define(
          name,
          ExitCalls.redirect(bytes),
          new URL(resource, "./" + "../".repeat(name.split("\\.", -1).length - 1)));
    }
    try (JarFile jar = new JarFile(new File(inJar.getJarFileURL().toURI()), false)) {
      Optional<byte[]> changed =
          ExitCalls.redirect(jar.getInputStream(jar.getEntry(inJar.getEntryName())).readAllBytes());
      return define(name, changed.filter(bytes -> !isProtected(jar)), inJar.getJarFileURL());
    }
  }

  private Class<?> define(String name, Optional<byte[]> changed, URL location)
      throws ClassNotFoundException {
    return changed.isEmpty()
        ? findClass(name)
        : defineClass(
            name,
            changed.get(),
            0,
            changed.get().length,
            new CodeSource(location, (CodeSigner[]) null));
  }

  /** A changed class would not be let into a package that is signed or sealed. */
  private static boolean isProtected(JarFile jar) {
    try {
      Manifest manifest = jar.getManifest();
      return manifest != null
          && (!manifest.getEntries().isEmpty()
              || manifest.getMainAttributes().getValue("Sealed") != null);
    } catch (IOException e) {
      return true;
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
