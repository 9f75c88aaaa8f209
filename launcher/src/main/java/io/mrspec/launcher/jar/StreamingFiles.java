package io.mrspec.launcher.jar;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.Site;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * For a local job, Streaming's driver copies each {@code -file} into the working folder, over
 * whatever is there, and leaves it.
 */
final class StreamingFiles {
  private StreamingFiles() {}

  /**
   * The files and folders that the copying would add, the deepest first.
   *
   * @throws SpecException if it would replace a file
   */
  static List<File> addedBy(Program program, JarRequest request) throws IOException {
    if (!program.mainClass().startsWith("org.apache.hadoop.streaming.")
        || !request.confFolder().map(Site::read).map(TaskSettings::isLocal).orElse(true)) {
      return List.of();
    }
    SortedSet<Path> added = new TreeSet<>(Comparator.reverseOrder());
    boolean isFile = false;
    for (String word : program.arguments()) {
      isFile = word.startsWith("-") ? word.matches("--?file") : isFile;
      Path given = request.file(word).toPath();
      if (isFile && !word.startsWith("-") && Files.exists(given)) {
        String place =
            word.endsWith(".class") ? "classes" : word.matches(".*\\.(jar|zip)") ? "lib" : "";
        Path from = Files.isDirectory(given) ? given : given.resolve("..").normalize();
        try (Stream<Path> files = Files.walk(given, FileVisitOption.FOLLOW_LINKS)) {
          for (Path file : files.filter(Files::isRegularFile).toList()) {
            note(file, request.file(place).toPath().resolve(from.relativize(file)), added);
          }
        }
      }
    }
    return added.stream().map(Path::toFile).toList();
  }

  private static void note(Path file, Path copy, Set<Path> added) throws IOException {
    if (Files.isRegularFile(copy) && Files.mismatch(file, copy) >= 0) {
      throw new SpecException(
          "Streaming would copy -file " + file + " over " + copy + "; rename one of them");
    }
    for (Path path = copy;
        path != null && !Files.exists(path, LinkOption.NOFOLLOW_LINKS);
        path = path.getParent()) {
      added.add(path);
    }
  }
}
