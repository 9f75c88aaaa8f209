package io.mrspec.launcher.run.output;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** A local disk. Hadoop's view of one follows links, hides some names, and copies to rename. */
class LocalStorage extends Storage {
  private static final int MAX_LINKS = 40;

  private final LocalFileSystem disk;

  LocalStorage(LocalFileSystem disk) {
    super(disk);
    this.disk = disk;
  }

  @Override
  Path real(Path path) throws IOException {
    var file = disk.pathToFile(path).toPath();
    // A link's folder may be missing, in the middle of publishing for one.
    for (int depth = 0; depth < MAX_LINKS && Files.isSymbolicLink(file); depth++) {
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    return new Path("file", null, file.toFile().getCanonicalPath());
  }

  @Override
  boolean exists(Path path) {
    return disk.pathToFile(path).exists();
  }

  @Override
  List<Entry> entries(Path folder) throws IOException {
    File[] files = exists(folder) ? disk.pathToFile(folder).listFiles() : new File[0];
    if (files == null) {
      throw new AccessDeniedException(disk.pathToFile(folder).getPath());
    }
    Arrays.sort(files);
    List<Entry> entries = new ArrayList<>();
    for (File file : files) {
      boolean isFolder = file.isDirectory() && !Files.isSymbolicLink(file.toPath());
      entries.add(new Entry(child(folder, file.getName()), isFolder));
    }
    return entries;
  }

  @Override
  Optional<OutputLock> lock(Path folder) throws IOException {
    return LocalLock.take(disk.pathToFile(folder));
  }

  @Override
  boolean move(Path from, Path to) throws IOException {
    Files.move(
        disk.pathToFile(from).toPath(),
        disk.pathToFile(to).toPath(),
        StandardCopyOption.ATOMIC_MOVE);
    return true;
  }

  @Override
  void sync(List<Entry> entries) throws IOException, InterruptedException {
    // Syncs that wait together share one commit of the disk's journal.
    inParallel(entries, this::sync);
  }

  private void sync(Entry entry) throws IOException {
    try (FileChannel channel = FileChannel.open(disk.pathToFile(entry.path()).toPath())) {
      channel.force(true);
    } catch (IOException e) {
      // Some network file systems can't sync a folder.
      if (!entry.isFolder()) {
        throw new IOException("can't sync the result to its disk: " + e, e);
      }
    }
  }
}
