package io.mrspec.launcher.cli.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import io.mrspec.core.spec.SpecException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.util.VersionInfo;

/** A plugin on the row API, with a spec, some input and tests. It runs with or without Maven. */
public final class NewProject {
  /** What follows {@code mrspec} to run the project from its folder. */
  public static final String RUN_ARGUMENTS = "run pipeline.yaml -i requests.csv -o -";

  private static final String FALLBACK_NAME = "my-plugin";
  private static final int MAX_NAME_LENGTH = 60;

  /** Each is made from the resource with its last name, and {@code .mustache}. */
  private static final List<String> FILES =
      List.of(
          "pom.xml",
          "README.md",
          ".gitignore",
          "pipeline.yaml",
          "requests.csv",
          "src/main/java/example/ExamplePlugin.java",
          "src/main/java/example/RequestMapper.java",
          "src/main/resources/META-INF/services/io.mrspec.core.plugin.Plugin",
          "src/test/java/example/PipelineTest.java",
          "src/test/java/example/ClusterTest.java");

  private final Path folder;

  public NewProject(Path folder) {
    this.folder = folder;
  }

  /**
   * Writes the files.
   *
   * @throws SpecException if the folder is neither new nor empty
   */
  public void write() throws IOException {
    refuseUsedFolder();
    Map<String, String> values =
        Map.of(
            "name", name(),
            "runArguments", RUN_ARGUMENTS,
            "mrspecVersion", mrspecVersion(),
            "hadoopVersion", VersionInfo.getVersion());
    for (String name : FILES) {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(
          file, fill(file.getFileName().toString(), values), StandardOpenOption.CREATE_NEW);
    }
  }

  /** As much of the folder's name as is safe in XML, in YAML and in a command. */
  private String name() {
    String name =
        String.valueOf(folder.normalize().getFileName())
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-")
            .replaceAll("^[^a-z]+|-$", "");
    return name.isEmpty() || name.length() > MAX_NAME_LENGTH ? FALLBACK_NAME : name;
  }

  private void refuseUsedFolder() throws IOException {
    if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    if (!Files.isDirectory(folder)) {
      throw new SpecException(folder + " is not a folder; name a new or empty one");
    }
    try (Stream<Path> entries = Files.list(folder)) {
      if (entries.findAny().isPresent()) {
        throw new SpecException(folder + " is not empty; name a new or empty folder");
      }
    }
  }

  /** Classes that are not in a jar have no version. */
  private static String mrspecVersion() {
    return Objects.requireNonNullElse(
        NewProject.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  private static String fill(String name, Map<String, String> values) throws IOException {
    try (InputStream in = NewProject.class.getResourceAsStream(name + ".mustache")) {
      String template = new String(requireNonNull(in, name).readAllBytes(), UTF_8);
      return Mustache.compiler().escapeHTML(false).compile(template).execute(values);
    }
  }
}
