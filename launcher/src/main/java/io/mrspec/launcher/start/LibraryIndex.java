package io.mrspec.launcher.start;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Tells Java 17 which library has which package. Without it, the first search for a missing
 * resource opens all 160 jars. Later versions of Java pass over the index, and search as usual.
 */
final class LibraryIndex {
  private static final String INDEX = "META-INF/INDEX.LIST";
  private static final String SERVICES = "META-INF/services/";

  private LibraryIndex() {}

  /**
   * The files, by name, for a jar in {@code folder} that comes before the launcher's. An index
   * yields only the first resource of a name, so the service files of all jars are among them,
   * joined.
   */
  static SortedMap<String, String> files(File launcher, File folder) throws IOException {
    SortedMap<String, String> files = new TreeMap<>(Map.of(INDEX, "JarIndex-Version: 1.0\n"));
    placesIn(launcher, files);
    for (File library : librariesOf(launcher)) {
      String places = String.join("\n", placesIn(library, files));
      files.merge(INDEX, "\n" + address(library, folder) + "\n" + places + "\n", String::concat);
    }
    return files;
  }

  /** Relative, so that a copy of the package never reads the jars of the original. */
  private static String address(File library, File folder) throws IOException {
    Path way = folder.toPath().toRealPath().relativize(library.toPath());
    return URLEncoder.encode(way.toString(), UTF_8).replace("%2F", "/").replace("+", "%20");
  }

  private static List<File> librariesOf(File launcher) throws IOException {
    List<File> libraries = new ArrayList<>();
    try (JarFile jar = new JarFile(launcher)) {
      String names = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      for (String name : names.split(" ", -1)) {
        libraries.add(new File(launcher.getParentFile(), name));
      }
    }
    libraries.removeIf(library -> !library.isFile());
    return libraries;
  }

  /** Returns a jar's folders and top files, and adds its service files to {@code services}. */
  private static SortedSet<String> placesIn(File library, Map<String, String> services)
      throws IOException {
    SortedSet<String> places = new TreeSet<>();
    try (JarFile jar = new JarFile(library, false)) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        int slash = name.lastIndexOf('/');
        if (name.startsWith(SERVICES) && !entry.isDirectory()) {
          try (InputStream in = jar.getInputStream(entry)) {
            services.merge(name, new String(in.readAllBytes(), UTF_8) + "\n", String::concat);
          }
        } else if (!entry.isDirectory()) {
          places.add(slash < 0 ? name : name.substring(0, slash));
        }
      }
    }
    return places;
  }
}
