package io.mrspec.core.spec;

import java.util.Optional;

/** A file for the distributed cache. */
public sealed interface SideFileSpec {
  Location at();

  /** A path as typed, perhaps with {@code #alias} at its end. */
  record FromPath(String path, Location at) implements SideFileSpec {}

  /** A job's result as one text file, or just one file of it. */
  record FromJob(String job, String as, Optional<String> file, Location at)
      implements SideFileSpec {}
}
