package io.mrspec.launcher.plan;

import io.mrspec.core.spec.SpecException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.util.ShutdownHookManager;

/** Keeps compiled sources from run to run, each set in a folder that is named for its hash. */
final class ClassCache {
  /** A system property that names a folder to take the place of the usual one. */
  static final String FOLDER = "mrspec.classes";

  private static final Duration KEPT_UNUSED = Duration.ofDays(30);

  private ClassCache() {}

  static File classesOf(JavaSources sources) {
    try {
      Path cache = folder();
      File classes = cache.resolve(sources.hash()).toFile();
      if (!classes.setLastModified(System.currentTimeMillis())) {
        removeUnused(cache.toFile());
        // The folder appears whole. If another run is first, its classes are the same.
        File fresh = Files.createTempDirectory(cache, "compiling").toFile();
        try {
          sources.compileTo(fresh.toPath());
          if (!fresh.renameTo(classes) && !classes.isDirectory()) {
            throw new IOException("can't make " + classes);
          }
        } finally {
          FileUtils.deleteQuietly(fresh);
        }
      }
      return classes;
    } catch (IOException e) {
      throw new SpecException("the sources can't be compiled: " + e);
    }
  }

  /** Whoever can write to it could run code as this user; so if others can, it is passed over. */
  private static Path folder() throws IOException {
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    String caches = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    Path usual =
        Path.of(
            System.getProperty(
                FOLDER, (caches.startsWith("/") ? caches : home + "/.cache") + "/mrspec/classes"));
    try {
      if (usual.isAbsolute() && isPrivate(usual)) {
        return usual;
      }
    } catch (IOException | UnsupportedOperationException e) {
      // A user with no home has the sources compiled each time.
    }
    Path own = Files.createTempDirectory("mrspec-classes");
    ShutdownHookManager.get().addShutdownHook(() -> FileUtils.deleteQuietly(own.toFile()), 0);
    return own;
  }

  private static boolean isPrivate(Path folder) throws IOException {
    Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rwx------");
    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(ownerOnly));
    return Files.getPosixFilePermissions(folder).equals(ownerOnly)
        && Files.getOwner(folder).getName().equals(System.getProperty("user.name"))
        && Files.isWritable(folder);
  }

  private static void removeUnused(File cache) {
    long oldest = System.currentTimeMillis() - KEPT_UNUSED.toMillis();
    for (File entry : Objects.requireNonNullElse(cache.listFiles(), new File[0])) {
      // Renamed first, so that no run finds half of it.
      File doomed = new File(cache, "removing" + entry.getName());
      if (entry.getName().matches("\\p{XDigit}{64}|compiling\\d+")
          && entry.lastModified() < oldest
          && entry.renameTo(doomed)) {
        FileUtils.deleteQuietly(doomed);
      }
    }
  }
}
