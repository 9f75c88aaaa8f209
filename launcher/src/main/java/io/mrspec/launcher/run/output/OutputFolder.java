package io.mrspec.launcher.run.output;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.run.output.Storage.Entry;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;

/** One run's claim on an output folder, whose result it replaces only as a whole. */
public abstract sealed class OutputFolder extends RunOutput permits DiskFolder, StoreFolder {
  /** The file that says that a job wrote a folder, and finished. */
  public static final String SUCCESS = "_SUCCESS";

  OutputFolder(Storage storage, Path target, boolean overwrite, Consumer<String> warn) {
    super(storage, target, overwrite, warn);
  }

  /**
   * Claims a folder, and puts right whatever a dead run left there.
   *
   * @throws SpecException if the folder can't be used
   */
  public static OutputFolder claim(
      Path output, boolean overwrite, ReadFiles read, Consumer<String> warn)
      throws InterruptedException {
    try {
      return claim(Storage.of(output.getFileSystem(read.conf())), output, overwrite, read, warn);
    } catch (IOException e) {
      throw new SpecException(
          "the output "
              + Shown.path(output)
              + " can't be written ("
              + e.getMessage()
              + "); it must be writable or, if it is new, its parent");
    }
  }

  static OutputFolder claim(
      Storage storage, Path output, boolean overwrite, ReadFiles read, Consumer<String> warn)
      throws IOException, InterruptedException {
    Path target = storage.real(output);
    if (target.isRoot()) {
      throw new SpecException("the output can't be the root folder");
    }
    OutputFolder folder =
        storage instanceof ObjectStorage
            ? new StoreFolder(storage, target, overwrite, warn)
            : new DiskFolder(storage, target, overwrite, warn);
    try {
      folder.open(read);
      return folder;
    } catch (IOException | InterruptedException | RuntimeException e) {
      folder.unlock();
      throw e;
    }
  }

  /** Renames each key to its value. */
  public void renameAll(Map<Path, Path> names) throws IOException, InterruptedException {
    storage.forEach(names.entrySet(), name -> rename(name.getKey(), name.getValue()));
  }

  /** The result that is to be replaced, which may have no files. */
  public ResultFiles old() throws IOException {
    return filesIn(target);
  }

  public ResultFiles filesIn(Path result) throws IOException {
    return new ResultFiles(storage, result);
  }

  /**
   * Makes a complete folder under {@link #temporary} the output, in place of any old result. If
   * this fails and the folder is still there, the output is as it was.
   *
   * @throws SpecException if the output has changed since it was claimed, and can't be replaced
   */
  public abstract void publish(Path result) throws IOException, InterruptedException;

  /** Mends what a dead run left, and refuses a folder that can't be replaced. */
  abstract void open(ReadFiles read) throws IOException, InterruptedException;

  /** Lets go of the folder, and tidies nothing. */
  abstract void unlock() throws IOException;

  /** What the output holds, if all of it may be replaced. */
  final List<Entry> replaceable() throws IOException {
    if (storage.exists(target) && !storage.isFolder(target)) {
      throw new SpecException(
          "the output " + Shown.path(target) + " is a file; name a new or empty folder");
    }
    ResultFiles old = old();
    Optional<String> objection = old.objection(overwrite);
    if (objection.isPresent()) {
      throw new SpecException(objection.get());
    }
    return old.top();
  }
}
