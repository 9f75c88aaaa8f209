package io.mrspec.launcher.plan;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.spec.SpecReader;
import io.mrspec.core.spec.Spelling;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Optional;

/**
 * The spec that a command names.
 *
 * @param file where it is stored, unless a plugin brings it
 */
public record SpecFile(SpecReader reader, Optional<File> file) {
  public static boolean isFileName(String pipeline) {
    return pipeline.matches("(?is).*\\.(ya?ml|json)");
  }

  public static SpecFile find(String pipeline, Catalogue catalogue, File workingFolder) {
    if (!isFileName(pipeline)) {
      return new SpecFile(
          catalogue.pipeline(pipeline).orElseThrow(() -> unknown(pipeline, catalogue)),
          Optional.empty());
    }
    File file = workingFolder.toPath().resolve(pipeline).toFile();
    try (InputStream in = Files.newInputStream(file.toPath())) {
      return new SpecFile(SpecReader.parse(in, pipeline), Optional.of(file));
    } catch (NoSuchFileException e) {
      throw new SpecException(pipeline + ": no such file");
    } catch (IOException e) {
      throw new SpecException(pipeline + ": can't be read: " + e);
    }
  }

  private static SpecException unknown(String pipeline, Catalogue catalogue) {
    return new SpecException(
        "no pipeline is named '"
            + pipeline
            + "', and a spec's file ends in .yaml, .yml or .json"
            + Spelling.suggest(pipeline, catalogue.pipelineNames()));
  }
}
