package io.mrspec.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A folder in which a test writes inputs, runs pipelines and reads results. */
public record Workbench(Path folder) {
  public String write(String name, String text) throws IOException {
    return write(name, text.getBytes(UTF_8));
  }

  public String write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.write(folder.resolve(name), bytes);
    return name;
  }

  /** A pipeline that writes to {@code out}. */
  public Pipeline pipeline(String spec) {
    return Pipeline.of(spec).workingFolder(folder).output("out");
  }

  /** The lines of each part file in {@code out}. */
  public List<List<String>> parts() throws IOException {
    List<List<String>> parts = new ArrayList<>();
    for (String name : names("out")) {
      if (name.startsWith("part-")) {
        parts.add(Files.readAllLines(folder.resolve("out").resolve(name)));
      }
    }
    return parts;
  }

  public List<String> output() throws IOException {
    return parts().stream().flatMap(List::stream).toList();
  }

  /** What a folder holds, hidden names too, in order. */
  public List<String> names(String subfolder) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(subfolder))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
