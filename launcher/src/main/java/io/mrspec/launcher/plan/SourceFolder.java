package io.mrspec.launcher.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.spec.SpecException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Finds the sources to compile in a folder of the user's. */
final class SourceFolder {
  private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/|//[^\\r\\n]*");
  private static final Pattern PACKAGE = Pattern.compile("\uFEFF?\\s*package\\s([^;]+);");

  private SourceFolder() {}

  /**
   * If the folder or its jars also have classes of its sources, it is one that the user builds, and
   * only the sources that were written since then count.
   */
  static List<File> unbuiltIn(File folder, List<File> jars) {
    List<File> sources =
        filesIn(folder)
            .filter(
                file -> JavaSources.isSource(file) && !file.getName().equals("module-info.java"))
            .toList();
    if (sources.isEmpty()) {
      return sources;
    }
    Map<String, Long> inJars = entriesOf(jars);
    Map<File, Long> builtAt = new HashMap<>();
    for (File source : sources) {
      String name = classFileOf(source);
      File loose = new File(folder, name);
      if (loose.isFile()) {
        builtAt.put(source, loose.lastModified());
      } else if (inJars.containsKey(name)) {
        builtAt.put(source, inJars.get(name));
      }
    }
    long lastBuild = builtAt.values().stream().reduce(Long.MIN_VALUE, Math::max);
    return sources.stream()
        .filter(source -> source.lastModified() > builtAt.getOrDefault(source, lastBuild))
        .toList();
  }

  /** Hidden files are left out, and links to folders, which may lead in a circle. */
  static Stream<File> filesIn(File folder) {
    File[] children = folder.listFiles((parent, name) -> !name.startsWith("."));
    return Stream.of(children == null ? new File[0] : children)
        .sorted()
        .flatMap(
            child ->
                child.isDirectory() && !Files.isSymbolicLink(child.toPath())
                    ? filesIn(child)
                    : Stream.of(child));
  }

  /** Each has the time of the first jar that holds it, from which it would be loaded. */
  private static Map<String, Long> entriesOf(List<File> jars) {
    Map<String, Long> entries = new HashMap<>();
    for (File jar : jars) {
      long time = jar.lastModified();
      try (ZipFile zip = new ZipFile(jar)) {
        zip.stream().forEach(entry -> entries.putIfAbsent(entry.getName(), time));
      } catch (IOException e) {
        throw new SpecException(jar + " is not a jar: " + e.getMessage());
      }
    }
    return entries;
  }

  /** Where a class loader would look for it. A library may well have the same simple name. */
  private static String classFileOf(File source) {
    try {
      String text = new String(Files.readAllBytes(source.toPath()), UTF_8);
      Matcher named = PACKAGE.matcher(COMMENT.matcher(text).replaceAll(" "));
      String folder =
          named.lookingAt() ? named.group(1).replaceAll("\\s", "").replace('.', '/') + "/" : "";
      return folder + source.getName().replaceFirst("java$", "class");
    } catch (IOException e) {
      throw new SpecException("a source can't be read: " + e);
    }
  }
}
