package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Plugin;
import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.usercode.UserClassLoader;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where the user's classes are: given jars, sources and folders, and the package's {@code
 * plugins/}.
 */
public final class UserCode {
  /** A system property that names a folder to take the place of {@code plugins/}. */
  public static final String PLUGINS = "mrspec.plugins";

  private final Set<File> classPath = new LinkedHashSet<>();
  private final Set<File> installed = new LinkedHashSet<>();
  private final List<File> sources = new ArrayList<>();
  private final Optional<File> compiled;
  private final ClassLoader loader;

  /** Found by the core's jar, since {@code hadoop jar} unpacks the launcher's somewhere else. */
  private final File lib = locationOf(Plugin.class).getParentFile();

  /** Each path is a jar, a {@code .java} file, or a folder of jars, of classes or of sources. */
  public UserCode(List<String> paths, File workingFolder) {
    this(workingFolder, paths.stream().map(path -> new Located<>(path, Location.COMMAND)).toList());
  }

  UserCode(File workingFolder, List<Located<String>> paths) {
    Set<File> given = new LinkedHashSet<>();
    for (Located<String> path : paths) {
      File typed = new File(path.value());
      File file =
          typed.isAbsolute()
              ? typed
              : new File(
                  SpecLibrary.folderAt(path.at(), workingFolder).getAbsoluteFile(), path.value());
      if (!file.exists()) {
        String key = path.at().equals(Location.COMMAND) ? "--jars: " : "jars: ";
        throw new SpecException(path.at(), key + path.value() + " does not exist");
      }
      if (file.isFile() && JavaSources.isSource(file)) {
        sources.add(file);
      } else {
        given.add(file);
        given.addAll(jarsIn(file));
        sources.addAll(SourceFolder.unbuiltIn(file, jarsIn(file)));
      }
    }
    if (lib.getName().equals("lib")) {
      String usual = new File(lib.getParentFile(), "plugins").getPath();
      given.addAll(jarsIn(new File(System.getProperty(PLUGINS, usual))));
    }
    given.stream().filter(File::isFile).forEach(UserCode::requireJar);
    compiled =
        sources.isEmpty()
            ? Optional.empty()
            : Optional.of(
                ClassCache.classesOf(new JavaSources(sources, List.copyOf(given), workingFolder)));
    compiled.ifPresent(classPath::add);
    classPath.addAll(given);
    loader =
        classPath.isEmpty() ? UserCode.class.getClassLoader() : new UserClassLoader(classPath());
    installed.add(locationOf(UserCode.class));
    installed.add(locationOf(Plugin.class));
  }

  /** The jar or folder that a class came from. */
  public static File locationOf(Class<?> type) {
    try {
      CodeSource source = type.getProtectionDomain().getCodeSource();
      return new File(source.getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The launcher's loader of these classes. No task shares it. */
  ClassLoader loader() {
    return loader;
  }

  public List<File> classPath() {
    return List.copyOf(classPath);
  }

  /** The folder that has the classes of all the sources, if there are any. */
  public Optional<File> compiled() {
    return compiled;
  }

  List<File> sources() {
    return List.copyOf(sources);
  }

  public List<File> installed() {
    return List.copyOf(installed);
  }

  /**
   * Notes a class that a job names. One from the class path of a program that calls the Java API is
   * user code too, which tasks must load afresh and a cluster must be sent.
   */
  void use(Class<?> type) {
    if (CommandLines.needsStreaming(type)) {
      installed.add(locationOf(org.apache.hadoop.streaming.PipeMapRed.class));
    }
    if (UserClassLoader.isShared(type.getName())
        || type.getClassLoader() instanceof UserClassLoader
        || type.getModule().isNamed()
        || type.getProtectionDomain().getCodeSource() == null) {
      return;
    }
    File location = locationOf(type);
    boolean isInstalled =
        location.isFile()
            && location.getName().startsWith("mrspec-")
            && lib.equals(location.getParentFile());
    (isInstalled ? installed : classPath).add(location);
  }

  /** A folder's jars, by name. Hidden files are none: macOS leaves such beside real ones. */
  public static List<File> jarsIn(File folder) {
    return filesIn(folder, "jar");
  }

  /** The same for other endings, with bars between them. */
  public static List<File> filesIn(File folder, String endings) {
    File[] jars =
        folder.listFiles((parent, name) -> name.matches("(?is)[^.].*\\.(" + endings + ")"));
    return jars == null ? List.of() : Arrays.stream(jars).sorted().toList();
  }

  /** A class loader passes over a damaged jar in silence. */
  private static void requireJar(File file) {
    try {
      new java.util.jar.JarFile(file).close();
    } catch (IOException e) {
      throw new SpecException(file + " is not a jar: " + e.getMessage());
    }
  }
}
