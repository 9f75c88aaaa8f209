package io.mrspec.launcher.run.output;

import java.io.IOException;
import java.util.Collection;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A store such as S3, where a rename is a copy, and that of a folder may stop halfway. */
class ObjectStorage extends Storage {
  ObjectStorage(FileSystem fs) {
    super(fs);
  }

  /**
   * Hadoop does not say how a file system renames, but those with real folders have permissions.
   * What suits a store is safe anywhere, only slower.
   */
  static boolean suits(FileSystem fs) throws IOException {
    // The root of a mount table has no permissions, whatever is mounted in it.
    return !"viewfs".equals(fs.getUri().getScheme())
        && !fs.hasPathCapability(new Path("/"), CommonPathCapabilities.FS_PERMISSIONS);
  }

  @Override
  <T> void forEach(Collection<T> items, Step<T> step) throws IOException, InterruptedException {
    inParallel(items, step);
  }
}
