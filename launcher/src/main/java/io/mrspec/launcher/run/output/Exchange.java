package io.mrspec.launcher.run.output;

import io.mrspec.launcher.run.output.Storage.Entry;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * Replaces what a folder holds, so that the folder itself stays, with all that hangs on it: owner,
 * ACL, quota, snapshots, or a mount. {@code _SUCCESS} is the first to leave and the last to come.
 * Wherever a process dies, the names in the hidden folder say how to reach a whole result.
 *
 * <pre>
 * DIR/.mrspec/new/      the new result
 *             leaving/  the old one while it moves out: until all of it has, it is put back
 *             left/     the old one after that: now the new one moves in
 * </pre>
 */
record Exchange(Storage storage, Path folder) {
  static final String HIDDEN = ".mrspec";

  private static final Comparator<Entry> SUCCESS_LAST =
      Comparator.comparing(entry -> entry.name().equals(OutputFolder.SUCCESS));

  Path hidden() {
    return new Path(folder, HIDDEN);
  }

  Path incoming() {
    return new Path(hidden(), "new");
  }

  Path left() {
    return new Path(hidden(), "left");
  }

  /** Whether the new result has taken the old one's place, or will at the next {@link #settle}. */
  boolean isDecided() throws IOException {
    return storage.exists(left());
  }

  /** Moves out these names of the old result, which decides the exchange. */
  void takeOut(List<Entry> old) throws IOException {
    storage.makeFolder(leaving());
    for (Entry entry : old.stream().sorted(SUCCESS_LAST.reversed()).toList()) {
      Path path = Storage.child(folder, entry.name());
      if (entry.isFolder()) {
        // To move a folder is to write its entry for its parent.
        storage.letOwnerWrite(path);
      }
      storage.rename(path, Storage.child(leaving(), entry.name()));
    }
    storage.rename(leaving(), left());
  }

  /** Makes the folder whole: finishes an exchange that was decided, and undoes any other. */
  void settle() throws IOException {
    for (Entry entry :
        storage.entries(isDecided() ? incoming() : leaving()).stream()
            .sorted(SUCCESS_LAST)
            .toList()) {
      storage.rename(entry.path(), Storage.child(folder, entry.name()));
    }
    storage.delete(leaving());
  }

  private Path leaving() {
    return new Path(hidden(), "leaving");
  }
}
