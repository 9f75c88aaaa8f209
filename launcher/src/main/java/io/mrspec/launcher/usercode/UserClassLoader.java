package io.mrspec.launcher.usercode;

import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.usercode.guard.Guard;
import io.mrspec.launcher.usercode.guard.WatchingLoader;
import io.mrspec.launcher.usercode.quick.QuickCalls;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Loads the user's jars and folders. They come before the launcher's libraries, so a plugin can
 * bring its own Guava or Jackson; only the classes that both sides must share do not.
 */
public class UserClassLoader extends WatchingLoader {
  private static final List<String> SHARED =
      List.of(
          "java.",
          "org.apache.hadoop.",
          "org.slf4j.",
          "org.apache.log4j.",
          "io.mrspec.core.",
          "io.mrspec.launcher.");

  /**
   * Java's serialization and JDBC look for classes in their caller's loader, so each loader of this
   * kind has its own copy of the classes that call them.
   */
  private static final Pattern COPIED =
      Pattern.compile(
          Pattern.quote(DRIVERS)
              + "|org\\.apache\\.hadoop\\.(io\\.serializer\\.JavaSerialization|mapred(uce)?\\.lib\\.db\\.)");

  /**
   * A sample has copies of the launcher's other libraries too, so that their calls are watched. Not
   * of these, which Hadoop trades objects with, or which only compute.
   */
  private static final Pattern NEVER_COPIED =
      Pattern.compile(
          String.join(
              "|",
              "javax\\.|jakarta\\.|io\\.mrspec\\.|com\\.(fasterxml|ctc|github\\.luben)\\.",
              "com\\.google\\.(protobuf|gson|re2j|common\\.(?!io\\.))",
              "org\\.(codehaus|yaml|bouncycastle|xerial\\.snappy|apache\\.avro)\\.",
              "org\\.apache\\.commons\\.(cli|codec|collections|configuration|lang|logging|math|text)"));

  /** Hadoop caches file systems, so tasks share one copy of a connector that the user has given. */
  private static final String CONNECTORS = "org.apache.hadoop.fs.";

  /** The same for its client. An embedded database locks its files against a second copy. */
  private static final Pattern COMMON =
      Pattern.compile(
          "org\\.(h2|hsqldb|sqlite|duckdb|apache\\.derby)\\.|software\\.amazon\\.|com\\.amazonaws\\.");

  private static final Map<List<File>, UserClassLoader> COMMON_LOADERS = new ConcurrentHashMap<>();

  private final List<File> classPath;
  private final Optional<File> sideFolder;
  private final boolean servesTask;
  private final StaticState statics = new StaticState();

  static {
    registerAsParallelCapable();
  }

  public UserClassLoader(List<File> classPath) {
    this(classPath, Optional.empty(), Optional.empty(), false);
  }

  private UserClassLoader(
      List<File> classPath, Optional<Guard> guard, Optional<File> sideFolder, boolean servesTask) {
    super("user", classPath.stream().map(UserClassLoader::url).toArray(URL[]::new), guard);
    this.classPath = classPath;
    this.sideFolder = sideFolder;
    this.servesTask = servesTask;
  }

  /** Gives the configuration a new loader of its job's classes, whose static fields start fresh. */
  public static void install(Configuration conf) {
    install(conf, Optional.empty());
  }

  /** The same, for a sample if there is a guard. */
  public static void install(Configuration conf, Optional<Guard> guard) {
    List<File> classPath = TaskSettings.classPath(conf);
    if (!classPath.isEmpty()) {
      conf.setClassLoader(
          new UserClassLoader(classPath, guard, TaskSettings.sideFolder(conf), guard.isEmpty()));
    }
  }

  /** Lets the configuration's loader, and whatever its static fields hold, be collected. */
  public static void release(Configuration conf) {
    if (conf.getClassLoader() instanceof UserClassLoader loader) {
      loader.release();
    }
  }

  /**
   * Whether some classes of a task are known to share no static field with its others, by what the
   * task has done so far.
   */
  public static boolean keepNoState(Configuration conf, List<Class<?>> classes) {
    List<Class<?>> users =
        classes.stream()
            .filter(
                type ->
                    !isShared(type.getName()) || type.getClassLoader() instanceof UserClassLoader)
            .toList();
    if (users.isEmpty()) {
      return true;
    }
    if (!(conf.getClassLoader() instanceof UserClassLoader loader)
        || !users.stream().allMatch(type -> loader.equals(type.getClassLoader()))) {
      return false;
    }
    UserClassLoader unused = loader.another();
    boolean isAsNew = loader.isAsNew(unused);
    unused.release();
    return isAsNew;
  }

  /** Whether a class of this name is always the launcher's own, if the launcher has one. */
  public static boolean isShared(String className) {
    // Hadoop's examples are programs, and many of the users' own have kept their package.
    return SHARED.stream().anyMatch(className::startsWith)
        && !className.startsWith("org.apache.hadoop.examples.");
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      if (name.startsWith(CONNECTORS)
          && findResource(fileOf(name)) != null
          && !common().equals(this)) {
        return common().loadClass(name);
      }
      if (isShared(name)) {
        return COPIED.matcher(name).lookingAt() ? defineCopy(name) : super.loadClass(name, resolve);
      }
      boolean isOwn = findResource(fileOf(name)) != null;
      boolean isCopied = guard().isPresent() && !NEVER_COPIED.matcher(name).lookingAt();
      if (!(isOwn || isCopied) || isOfJava(name)) {
        return super.loadClass(name, resolve);
      }
      if (!isOwn) {
        return defineCopy(name);
      }
      UserClassLoader definer =
          guard().isEmpty() && COMMON.matcher(name).lookingAt() ? common() : this;
      return definer.equals(this) ? findClass(name) : definer.loadClass(name);
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : super.getResource(name);
  }

  @Override
  protected Optional<byte[]> adapt(byte[] classFile) {
    // First, since a class that can't be changed is still defined.
    if (servesTask) {
      statics.add(classFile);
    }
    Optional<byte[]> changed = sideFolder.flatMap(folder -> SideFileCalls.redirect(classFile));
    return servesTask ? QuickCalls.redirect(changed.orElse(classFile)).or(() -> changed) : changed;
  }

  /** Whether no task could tell it from one that has never been used. */
  boolean isAsNew(UserClassLoader unused) {
    return servesTask && statics.isAsNew(this, unused);
  }

  UserClassLoader another() {
    return new UserClassLoader(classPath);
  }

  void release() {
    ClassCaches.forget(this);
    releaseDrivers();
  }

  Optional<File> sideFolder() {
    return sideFolder;
  }

  private UserClassLoader common() {
    return COMMON_LOADERS.computeIfAbsent(classPath, UserClassLoader::new);
  }

  private static boolean isOfJava(String className) {
    return getPlatformClassLoader().getResource(fileOf(className)) != null;
  }

  private static URL url(File file) {
    try {
      return file.getAbsoluteFile().toURI().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
