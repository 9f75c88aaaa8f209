package io.mrspec.launcher.plan;

import org.apache.hadoop.conf.Configuration;
import java.util.Objects;
import java.net.URI;
import java.io.IOException;
import io.mrspec.core.spec.Location;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** A file that a job's tasks open by its bare name. */
public sealed interface SideFile {
  String name();

  Location at();

  default boolean isResultOf(String job) {
    return this instanceof Result result && result.job().equals(job);
  }

  /** A file or a folder that exists before the run. */
  record Stored(String name, Path path, Location at) implements SideFile {
    /** From a URI as Hadoop's distributed cache lists it, with the name as its fragment. */
    public static Stored ofCacheEntry(String entry, Configuration conf, Location at)
        throws IOException {
      URI uri = URI.create(entry);
      Path named = new Path(uri.getScheme(), uri.getAuthority(), uri.getPath());
      Path path = named.getFileSystem(conf).makeQualified(named);
      return new Stored(Objects.requireNonNullElse(uri.getFragment(), path.getName()), path, at);
    }
  }

  /** A job's result as one file, or just one file of it. */
  record Result(String name, String job, Optional<String> file, Location at) implements SideFile {}
}
