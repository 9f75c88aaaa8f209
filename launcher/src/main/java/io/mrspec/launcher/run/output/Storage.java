package io.mrspec.launcher.run.output;

import io.mrspec.core.text.Shown;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;

/** What publishing asks of a file system. Where Hadoop would return false, this throws. */
class Storage {
  private static final int OWNER_WRITES = 0200;
  private static final int STEPS_AT_ONCE = 32;

  final FileSystem fs;

  /** Something in a folder. A link is no folder, wherever it leads. */
  record Entry(Path path, boolean isFolder) {
    String name() {
      return path.getName();
    }
  }

  Storage(FileSystem fs) {
    this.fs = fs;
  }

  static Storage of(FileSystem fs) throws IOException {
    if (fs instanceof LocalFileSystem disk) {
      return new LocalStorage(disk);
    }
    return ObjectStorage.suits(fs) ? new ObjectStorage(fs) : new Storage(fs);
  }

  /** Hadoop's own constructor takes a colon in the name for the end of a scheme. */
  static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, "./" + name));
  }

  /** The one spelling of a path, past any links. */
  Path real(Path path) throws IOException {
    return fs.makeQualified(path);
  }

  boolean exists(Path path) throws IOException {
    return fs.exists(path);
  }

  boolean isFolder(Path path) throws IOException {
    return exists(path) && fs.getFileStatus(path).isDirectory();
  }

  /** In order of name. A folder that is missing has none. */
  List<Entry> entries(Path folder) throws IOException {
    return exists(folder)
        ? Arrays.stream(fs.listStatus(folder))
            .sorted()
            .map(
                status ->
                    new Entry(child(folder, status.getPath().getName()), status.isDirectory()))
            .toList()
        : List.of();
  }

  /** These entries and all below them, each folder before what it holds. */
  List<Entry> withAllBelow(List<Entry> entries) throws IOException {
    List<Entry> all = new ArrayList<>();
    for (Entry entry : entries) {
      all.add(entry);
      if (entry.isFolder()) {
        all.addAll(withAllBelow(entries(entry.path())));
      }
    }
    return all;
  }

  /** Makes a folder that only its owner can enter, and locks it. Empty if another run has it. */
  Optional<OutputLock> lock(Path folder) throws IOException, InterruptedException {
    if (!exists(folder)) {
      makeFolder(folder);
      fs.setPermission(folder, new FsPermission((short) 0700));
    }
    return HeartbeatLock.take(fs, folder);
  }

  void makeFolder(Path folder) throws IOException {
    if (!fs.mkdirs(folder)) {
      throw new IOException("can't make " + Shown.path(folder));
    }
  }

  /** Never replaces anything, and never moves into a folder that has the new name. */
  void rename(Path from, Path to) throws IOException {
    if (exists(to) || !move(from, to)) {
      throw new IOException("can't rename " + Shown.path(from) + " to " + Shown.path(to));
    }
  }

  /** For a rename that the file system may rightly refuse. */
  boolean tryRename(Path from, Path to) {
    try {
      rename(from, to);
      return true;
    } catch (IOException refused) {
      return false;
    }
  }

  boolean move(Path from, Path to) throws IOException {
    return fs.rename(from, to);
  }

  /** Deletes a folder if it is there, though parts of it be read-only. */
  void delete(Path folder) throws IOException {
    try {
      if (!exists(folder) || fs.delete(folder, true)) {
        return;
      }
    } catch (AccessControlException readOnly) {
      // Tried again below.
    }
    for (Entry entry : withAllBelow(List.of(new Entry(folder, true)))) {
      if (entry.isFolder()) {
        letOwnerWrite(entry.path());
      }
    }
    if (!fs.delete(folder, true)) {
      throw new IOException("can't delete " + Shown.path(folder));
    }
  }

  /** Returns the permissions to put back, if they were changed. */
  Optional<FsPermission> letOwnerWrite(Path folder) throws IOException {
    FsPermission before = fs.getFileStatus(folder).getPermission();
    if (before.getUserAction().implies(FsAction.WRITE)) {
      return Optional.empty();
    }
    fs.setPermission(folder, new FsPermission((short) (before.toShort() | OWNER_WRITES)));
    return Optional.of(before);
  }

  /** Makes these outlast a loss of power. On HDFS that is the work of a closed file's replicas. */
  void sync(List<Entry> entries) throws IOException, InterruptedException {}

  /** What is done with each of several things. */
  interface Step<T> {
    void take(T item) throws IOException;
  }

  /** Takes steps that do not depend on each other: together, where that is quicker. */
  <T> void forEach(Collection<T> items, Step<T> step) throws IOException, InterruptedException {
    for (T item : items) {
      step.take(item);
    }
  }

  static <T> void inParallel(Collection<T> items, Step<T> step)
      throws IOException, InterruptedException {
    List<Callable<T>> steps = new ArrayList<>();
    for (T item : items) {
      steps.add(
          () -> {
            step.take(item);
            return item;
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(STEPS_AT_ONCE);
    try {
      for (Future<T> taken : threads.invokeAll(steps)) {
        taken.get();
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } finally {
      threads.shutdown();
    }
  }
}
