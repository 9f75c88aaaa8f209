package io.mrspec.launcher.run.output;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** A run's stay in an output folder that exists. It ends with the folder's mode as it was. */
final class Visit implements Closeable {
  private static final long NOT_SET = -1;

  private final Storage storage;
  private final Path folder;
  private final Optional<FsPermission> readOnly;
  private long modified;
  private @Nullable OutputLock lock;

  /** Locks the hidden folder in it, which is all that two containers with one volume share. */
  Visit(Storage storage, Path folder, boolean evenIfReadOnly)
      throws IOException, InterruptedException {
    this.storage = storage;
    this.folder = folder;
    modified = storage.fs.getFileStatus(folder).getModificationTime();
    readOnly = evenIfReadOnly ? storage.letOwnerWrite(folder) : Optional.empty();
    try {
      lock = OutputLock.take(storage, new Exchange(storage, folder).hidden(), folder);
    } finally {
      if (lock == null) {
        changed();
        close();
      }
    }
  }

  boolean isHeld() throws IOException {
    return lock != null && lock.isHeld();
  }

  /** Unless this is called the folder gets its time back, or make would take it for fresh. */
  void changed() {
    modified = NOT_SET;
  }

  @Override
  public void close() throws IOException {
    if (lock != null) {
      lock.close();
    }
    if (readOnly.isPresent()) {
      storage.fs.setPermission(folder, readOnly.get());
    }
    try {
      if (modified != NOT_SET) {
        storage.fs.setTimes(folder, modified, NOT_SET);
      }
    } catch (IOException notTheOwner) {
      // Only the owner may set a time.
    }
  }
}
