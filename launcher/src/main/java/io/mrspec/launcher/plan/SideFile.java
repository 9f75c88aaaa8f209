package io.mrspec.launcher.plan;

import io.mrspec.core.spec.Location;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** A file that a job's tasks open by its bare name. */
public sealed interface SideFile {
  String name();

  Location at();

  /** Whether the name was given, and is not just the file's own. */
  boolean isAliased();

  default boolean isResultOf(String job) {
    return this instanceof Result result && result.job().equals(job);
  }

  /** A file or a folder that exists before the run. */
  record Stored(String name, Path path, boolean isAliased, Location at) implements SideFile {}

  /** A job's result as one file, or just one file of it. */
  record Result(String name, String job, Optional<String> file, Location at) implements SideFile {
    @Override
    public boolean isAliased() {
      return !file.equals(Optional.of(name));
    }
  }
}
