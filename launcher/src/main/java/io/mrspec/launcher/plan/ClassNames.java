package io.mrspec.launcher.plan;

import io.mrspec.core.spec.Spelling;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Finds the class that a misspelt or shortened name may mean, in the user's code and Hadoop's. */
public final class ClassNames {
  private static final String SUFFIX = ".class";
  private static final int MAX_FILES = 100_000;

  private ClassNames() {}

  static Optional<String> nearest(String wrong, UserCode code) {
    List<String> names = new ArrayList<>();
    code.classPath().forEach(location -> names.addAll(in(location)));
    names.addAll(in(UserCode.locationOf(Mapper.class)));
    names.addAll(in(UserCode.locationOf(Text.class)));
    return Spelling.nearest(wrong, names)
        .filter(name -> wrong.contains("."))
        .or(
            () ->
                names.stream()
                    .filter(name -> name.endsWith("." + wrong) || name.endsWith("$" + wrong))
                    .min(Comparator.comparing(name -> name.contains(".mapred."))));
  }

  /** The classes in a jar or a folder. */
  public static List<String> in(File location) {
    try {
      if (location.isDirectory()) {
        try (var files = Files.walk(location.toPath())) {
          return classNames(files.map(file -> location.toPath().relativize(file).toString()));
        }
      }
      try (JarFile jar = new JarFile(location)) {
        return classNames(jar.stream().map(ZipEntry::getName));
      }
    } catch (IOException | UncheckedIOException e) {
      // Only a hint is lost.
      return List.of();
    }
  }

  private static List<String> classNames(Stream<String> files) {
    return files
        .limit(MAX_FILES)
        .filter(file -> file.endsWith(SUFFIX))
        .map(file -> file.substring(0, file.length() - SUFFIX.length()).replace('/', '.'))
        .toList();
  }
}
