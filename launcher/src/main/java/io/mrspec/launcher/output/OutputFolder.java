package io.mrspec.launcher.output;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.spec.SpecException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * One run's claim on its output folder. All work is done beside it, and a rename publishes it.
 *
 * <pre>
 * DIR
 * .DIR.mrspec/lock    held while a run lives
 *             jobs/   finished jobs, which outlast a failed run
 *             run/    all else that the run makes, the result among it
 *             old/    the result that is being replaced, between the two renames of a swap
 * </pre>
 */
public final class OutputFolder implements Closeable {
  /** The file that says that a job wrote a folder, and finished. */
  public static final String SUCCESS = "_SUCCESS";

  private final FileSystem fs;
  private final Path target;
  private final Path work;
  private final boolean overwrite;
  private final OutputLock lock;

  private OutputFolder(FileSystem fs, Path target, boolean overwrite)
      throws IOException, InterruptedException {
    this.fs = fs;
    this.target = target;
    this.overwrite = overwrite;
    work = new Path(target.getParent(), new Path(null, null, "./." + target.getName() + ".mrspec"));
    Optional<OutputLock> taken =
        fs instanceof LocalFileSystem disk
            ? LocalLock.take(disk.pathToFile(work))
            : HeartbeatLock.take(fs, work);
    lock =
        taken.orElseThrow(
            () ->
                new SpecException(
                    "another run is writing to "
                        + shown(target)
                        + "; wait for it, or choose another folder"));
  }

  /**
   * Claims a folder, and puts right whatever a dead run left there.
   *
   * @param precious what the run reads, which must not lie in a folder that is to be replaced
   * @throws SpecException if the folder can't be used
   */
  public static OutputFolder claim(
      Path output, Configuration conf, boolean overwrite, Collection<Path> precious)
      throws InterruptedException {
    try {
      FileSystem fs = output.getFileSystem(conf);
      Path target = real(fs, output);
      if (target.isRoot()) {
        throw new SpecException("the output can't be the root folder");
      }
      return new OutputFolder(fs, target, overwrite).checked(precious, conf);
    } catch (IOException e) {
      throw new SpecException(
          "the output "
              + shown(output)
              + " can't be written ("
              + e
              + "); a run works beside its output, so the parent folder must be writable");
    }
  }

  /** A path as the user would type it. */
  public static String shown(Path path) {
    return "file".equals(path.toUri().getScheme()) ? path.toUri().getPath() : path.toString();
  }

  public FileSystem fileSystem() {
    return fs;
  }

  /** Where finished jobs are kept until the run succeeds. */
  public Path jobs() {
    return new Path(work, "jobs");
  }

  /** Where the run may put anything that need not outlast it. */
  public Path temporary() {
    return new Path(work, "run");
  }

  /** Makes a complete folder under {@link #temporary} the output, in place of any old result. */
  public void publish(Path result) throws IOException {
    lock.requireHeld();
    if (!fs.exists(target)) {
      rename(result, target);
    } else {
      // The folder may have changed since it was claimed.
      Optional<String> objection = objection();
      if (objection.isPresent()) {
        throw new IOException(objection.get());
      }
      swap(result);
    }
    discard(jobs());
  }

  /** Renames, or throws. Hadoop's own would move into an existing folder, or return false. */
  public void rename(Path from, Path to) throws IOException {
    if (fs.exists(to) || !fs.rename(from, to)) {
      throw new IOException("can't rename " + shown(from) + " to " + shown(to));
    }
  }

  /** Deletes all but finished jobs, and lets go of the folder. */
  @Override
  public void close() throws IOException {
    try (lock) {
      if (lock.isHeld()) {
        mend();
        if (fs.exists(jobs()) && fs.listStatus(jobs()).length == 0) {
          fs.delete(jobs(), true);
        }
      }
    }
  }

  private OutputFolder checked(Collection<Path> precious, Configuration conf) throws IOException {
    try {
      fs.setPermission(work, new FsPermission((short) 0700));
      mend();
      if (fs.exists(target)) {
        objection()
            .ifPresent(
                reason -> {
                  throw new SpecException(reason);
                });
      }
      refuseToReplace(precious, conf);
      return this;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private void swap(Path result) throws IOException {
    // Whoever could not read the folder before must not be able to now.
    fs.setPermission(result, fs.getFileStatus(target).getPermission());
    rename(target, old());
    rename(result, target);
  }

  /** Finishes or undoes a swap, and clears away all else that was temporary. */
  private void mend() throws IOException {
    if (fs.exists(old())) {
      if (fs.exists(target)) {
        // Renamed first, so that no half-deleted result is ever taken for a whole one.
        fs.mkdirs(temporary());
        rename(old(), new Path(temporary(), "replaced-" + System.nanoTime()));
      } else {
        rename(old(), target);
      }
    }
    fs.delete(temporary(), true);
  }

  /** The result is out by now, so what can't be deleted is left for the next run. */
  private void discard(Path path) {
    try {
      fs.delete(path, true);
    } catch (IOException e) {
      org.slf4j.LoggerFactory.getLogger(OutputFolder.class).warn("can't delete {}", path, e);
    }
  }

  private Optional<String> objection() throws IOException {
    String folder = shown(target);
    if (!fs.getFileStatus(target).isDirectory()) {
      return Optional.of("the output " + folder + " is a file; name a new or empty folder");
    }
    if (fs instanceof LocalFileSystem disk
        ? requireNonNull(disk.pathToFile(target).list(), folder).length == 0
        : fs.listStatus(target).length == 0) {
      return Optional.empty();
    }
    if (!fs.exists(new Path(target, SUCCESS))) {
      return Optional.of(
          "the output "
              + folder
              + " is not empty, and no job wrote it (it has no "
              + SUCCESS
              + "), so not even --overwrite replaces it; name a new or empty folder");
    }
    return overwrite
        ? Optional.empty()
        : Optional.of(
            "the output "
                + folder
                + " holds a result already; add --overwrite to replace it, or name another folder");
  }

  private void refuseToReplace(Collection<Path> precious, Configuration conf) throws IOException {
    if (!fs.exists(target) && !fs.exists(jobs())) {
      return;
    }
    for (Path path : precious) {
      FileSystem own = path.getFileSystem(conf);
      if (!Objects.equals(own.getCanonicalServiceName(), fs.getCanonicalServiceName())
          || !own.getScheme().equals(fs.getScheme())) {
        continue;
      }
      // Both the file and, if it is a link, the link itself.
      if (isInside(real(own, path)) || (!path.isRoot() && isInside(real(own, path.getParent())))) {
        throw new SpecException(
            "the output "
                + shown(target)
                + " holds "
                + shown(path)
                + ", which this run reads; name another folder");
      }
    }
  }

  private boolean isInside(Path path) {
    String text = path.toUri().getPath() + "/";
    return text.startsWith(target.toUri().getPath() + "/")
        || text.startsWith(work.toUri().getPath() + "/");
  }

  private Path old() {
    return new Path(work, "old");
  }

  /** The one spelling of a path, past any links. */
  private static Path real(FileSystem fs, Path path) throws IOException {
    if (!(fs instanceof LocalFileSystem disk)) {
      return fs.makeQualified(path);
    }
    var file = disk.pathToFile(path).toPath();
    // A link's folder may be missing, in the middle of a swap for one.
    for (int depth = 0; depth < 40 && Files.isSymbolicLink(file); depth++) {
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    return new Path("file", null, file.toFile().getCanonicalPath());
  }
}
