package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.OptionField;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.spec.Library;
import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.SpecException;
import io.mrspec.core.spec.SpecReader;
import io.mrspec.core.spec.Spelling;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds specs, and holds the code that the command and those specs name, with its plugins. */
public final class SpecLibrary implements Library {
  private final File workingFolder;
  private final List<Located<String>> jars = new ArrayList<>();
  private final Map<File, Found> files = new LinkedHashMap<>();
  private final Map<String, Found> installed = new HashMap<>();
  private @Nullable UserCode code;
  private @Nullable Catalogue catalogue;

  public SpecLibrary(List<String> paths, File workingFolder) {
    this.workingFolder = workingFolder;
    paths.forEach(path -> jars.add(new Located<>(path, Location.COMMAND)));
  }

  public static boolean isFileName(String pipeline) {
    return pipeline.matches("(?is).*\\.(ya?ml|json)");
  }

  /** A path in a spec starts from the spec's folder, and one in a command from the user's. */
  static File folderAt(Location at, File workingFolder) {
    Path folder = Path.of(at.base()).getParent();
    return folder == null ? workingFolder : workingFolder.toPath().resolve(folder).toFile();
  }

  /** The spec that a command names. */
  public SpecReader named(String pipeline) {
    return find(new Located<>(pipeline, Location.COMMAND)).reader();
  }

  /** Made when it is first needed, since sources may need the jars that a spec has yet to name. */
  UserCode code() {
    if (code == null) {
      code = new UserCode(workingFolder, jars);
    }
    return code;
  }

  public Catalogue catalogue() {
    if (catalogue == null) {
      catalogue = new Catalogue(code());
    }
    return catalogue;
  }

  /** The specs that were read from files. */
  List<File> files() {
    return List.copyOf(files.keySet());
  }

  @Override
  public void add(List<Located<String>> more) {
    for (Located<String> jar : more) {
      if (jars.stream()
          .noneMatch(
              known ->
                  known.value().equals(jar.value()) && known.at().base().equals(jar.at().base()))) {
        jars.add(jar);
        code = null;
        catalogue = null;
      }
    }
  }

  @Override
  public Optional<List<OptionField>> optionsOf(String part) {
    return catalogue()
        .part(part)
        .or(() -> catalogue().partOfClass(part))
        .map(found -> found.options().map(Options::fields).orElse(List.of()));
  }

  @Override
  public Found find(Located<String> pipeline) {
    String name = pipeline.value();
    if (!isFileName(name)) {
      return installed.computeIfAbsent(
          name,
          key -> new Found(catalogue().pipeline(name).orElseThrow(() -> unknown(pipeline)), true));
    }
    try {
      String shown =
          pipeline.at().equals(Location.COMMAND)
              ? name
              : Path.of(pipeline.at().base()).resolveSibling(name).toString();
      File typed = workingFolder.toPath().resolve(shown).toFile();
      File file =
          new File(typed.getAbsoluteFile().getParentFile().getCanonicalFile(), typed.getName());
      Found found = files.get(file);
      if (found == null) {
        try (InputStream in = Files.newInputStream(file.toPath())) {
          found = new Found(SpecReader.parse(in, shown), false);
        }
        files.put(file, found);
      }
      return found;
    } catch (NoSuchFileException e) {
      throw new SpecException(pipeline.at(), name + ": no such file");
    } catch (IOException | InvalidPathException e) {
      throw new SpecException(pipeline.at(), name + ": can't be read: " + e);
    }
  }

  private SpecException unknown(Located<String> pipeline) {
    return new SpecException(
        pipeline.at(),
        "no pipeline is named '"
            + pipeline.value()
            + "', and a spec's file ends in .yaml, .yml or .json"
            + Spelling.suggest(pipeline.value(), catalogue().pipelineNames()));
  }
}
