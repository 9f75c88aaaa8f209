package io.mrspec.launcher.run.output;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A lock of the operating system's, which ends with its process however that ends. */
final class LocalLock implements OutputLock {
  private static final int ATTEMPTS = 20;

  /** Closing a second channel to a locked file would drop the first one's lock. */
  private static final Set<File> HELD_HERE = ConcurrentHashMap.newKeySet();

  private final File folder;
  private final RandomAccessFile file;
  private final Object identity;

  private LocalLock(File folder, RandomAccessFile file, Object identity) {
    this.identity = identity;
    this.folder = folder;
    this.file = file;
  }

  static Optional<OutputLock> take(File folder) throws IOException {
    if (!HELD_HERE.add(folder)) {
      return Optional.empty();
    }
    Optional<OutputLock> lock = Optional.empty();
    try {
      lock = takeFromOtherProcesses(folder);
      return lock;
    } finally {
      if (lock.isEmpty()) {
        HELD_HERE.remove(folder);
      }
    }
  }

  @Override
  public boolean isHeld() throws IOException {
    return lockFile(folder).exists() && Objects.equals(identity, identity(lockFile(folder)));
  }

  @Override
  public void close() throws IOException {
    try (file) {
      if (isHeld()) {
        Files.delete(lockFile(folder).toPath());
        // It stays if finished jobs are in it, or the next run has begun.
        folder.delete();
      }
    } finally {
      HELD_HERE.remove(folder);
    }
  }

  /** A run that is ending deletes the file, so one that was locked may no longer be the lock. */
  private static Optional<OutputLock> takeFromOtherProcesses(File folder) throws IOException {
    File path = lockFile(folder);
    for (int attempt = 1; ; attempt++) {
      RandomAccessFile file = null;
      try {
        Files.createDirectories(folder.getParentFile().toPath());
        // Made private at once: a later chmod could drop the setgid bit that it inherits.
        Files.createDirectories(
            folder.toPath(),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        path.createNewFile();
        Object before = identity(path);
        file = new RandomAccessFile(path, "rw");
        if (file.getChannel().tryLock() == null) {
          return Optional.empty();
        }
        if (Objects.equals(before, identity(path))) {
          OutputLock lock = new LocalLock(folder, file, before);
          file = null;
          return Optional.of(lock);
        }
      } catch (IOException e) {
        if (attempt >= ATTEMPTS) {
          throw new IOException("can't lock " + path + ": " + e, e);
        }
      } finally {
        if (file != null) {
          file.close();
        }
      }
    }
  }

  private static Object identity(File file) throws IOException {
    return Files.readAttributes(file.toPath(), BasicFileAttributes.class).fileKey();
  }

  private static File lockFile(File folder) {
    return new File(folder, "lock");
  }
}
