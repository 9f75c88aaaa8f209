package io.mrspec.launcher.run.output;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.text.Shown;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What a run reads, which it must never delete: its input, side files, spec and code. */
public record ReadFiles(Collection<Path> paths, Configuration conf) {
  /** Refuses the run if one of them lies in the output, or in the hidden folder beside it. */
  void requireOutside(Storage storage, Path output, Path beside) throws IOException {
    Set<Path> parentsSeen = new HashSet<>();
    for (Path path : paths) {
      FileSystem own = path.getFileSystem(conf);
      if (!Objects.equals(own.getCanonicalServiceName(), storage.fs.getCanonicalServiceName())
          || !Objects.equals(own.getUri().getScheme(), storage.fs.getUri().getScheme())) {
        continue;
      }
      // Both the file and, if it is a link, the link itself.
      boolean hasNewParent = !path.isRoot() && parentsSeen.add(path.getParent());
      for (Path named : hasNewParent ? List.of(path, path.getParent()) : List.of(path)) {
        Path real = Storage.of(own).real(named);
        if (holds(output, real) || holds(beside, real)) {
          throw new SpecException(
              "the output "
                  + Shown.path(output)
                  + (real.equals(output) ? " is " : " holds ")
                  + Shown.path(path)
                  + ", which this run reads; name another "
                  + (storage.isFolder(output) ? "folder" : "file"));
        }
      }
    }
  }

  private static boolean holds(Path folder, Path path) {
    return (path.toUri().getPath() + "/").startsWith(folder.toUri().getPath() + "/");
  }
}
