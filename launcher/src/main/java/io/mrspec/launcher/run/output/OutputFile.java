package io.mrspec.launcher.run.output;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.text.Shown;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;

/**
 * One run's claim on an output that is one file, and on {@code NAME.rejected} beside it. The run
 * works in {@code .NAME.mrspec}, and publishes by one rename.
 */
public final class OutputFile extends RunOutput {
  private static final String REJECTED = ".rejected";

  private final FileJoiner joiner;

  private final Path rejected;

  private final OutputLock lock;

  private OutputFile(Storage storage, Path target, boolean overwrite, Consumer<String> warn)
      throws IOException, InterruptedException {
    super(storage, target, overwrite, warn);
    joiner = FileJoiner.of(storage);
    rejected = sibling("", REJECTED);

    lock = OutputLock.take(storage, beside.root(), target);
  }

  /**
   * Claims a file, and clears away what a dead run left.
   *
   * @param mayReject whether the run may set bad records aside
   * @throws SpecException if the file can't be written
   */
  public static OutputFile claim(
      Path output, boolean overwrite, boolean mayReject, ReadFiles read, Consumer<String> warn)
      throws InterruptedException {
    try {
      Storage storage = Storage.of(output.getFileSystem(read.conf()));
      OutputFile file = new OutputFile(storage, storage.real(output), overwrite, warn);
      try {
        file.open(mayReject, read);
        return file;
      } catch (IOException | RuntimeException e) {
        file.lock.close();
        throw e;
      }
    } catch (IOException e) {
      throw new SpecException(
          "the output %s can't be written (%s); its folder must be writable"
              .formatted(Shown.path(output), e.getMessage()));
    }
  }

  @Override
  public boolean isHeld() throws IOException {
    return lock.isHeld();
  }

  /** Where bad records are published. */
  public Path rejected() {
    return rejected;
  }

  /** Whether there is a file to be replaced, with something in it. */
  public boolean hasData() throws IOException {
    return storage.exists(target) && storage.fs.getFileStatus(target).getLen() > 0;
  }

  /**
   * Makes the file in a result's folder, of pieces that lie together in another. They are used up.
   */
  public void join(List<Path> pieces, Path result) throws IOException {
    joiner.join(pieces, in(result, target), firstFileOf(target));
  }

  /** The same for the bad records, which are as private as the result. */
  public void joinRejected(Path records, Path result) throws IOException {
    joiner.join(List.of(records), in(result, rejected), firstFileOf(rejected, target));
  }

  /**
   * Publishes the files of a folder under {@link #temporary}. If this fails the output is as it
   * was, and the folder still has them.
   *
   * @throws SpecException if the output has changed since it was claimed, and can't be replaced
   */
  public void publish(Path result) throws IOException, InterruptedException {
    requireHeld();
    boolean hasRejected = storage.exists(in(result, rejected));
    requireReplaceable(hasRejected);
    boolean replaces = storage.exists(target);
    if (replaces) {
      storage.sync(storage.entries(result));
    }
    // The bad records come first: a result must never be seen without them.
    Path aside = new Path(temporary(), "old" + REJECTED);
    boolean isAside = overwrite && joiner.isFile(rejected);
    if (isAside) {
      storage.rename(rejected, aside);
    }
    try {
      moveOut(result, hasRejected);
    } catch (IOException e) {
      if (isAside) {
        storage.rename(aside, rejected);
      }
      throw e;
    }
    tidyUp(beside::clear);
  }

  @Override
  void release() throws IOException {
    try (lock) {
      if (lock.isHeld()) {
        beside.tidy();
      }
    }
  }

  private void open(boolean mayReject, ReadFiles read) throws IOException {
    requireUnread(read);
    if ((overwrite || mayReject) && storage.exists(rejected)) {
      read.requireOutside(storage, rejected, beside.root());
    }
    requireReplaceable(mayReject);
    beside.tidy();
  }

  private void moveOut(Path result, boolean hasRejected) throws IOException {
    if (hasRejected) {
      storage.rename(in(result, rejected), rejected);
    }
    try {
      if (overwrite) {
        joiner.replace(in(result, target), target);
      } else {
        storage.rename(in(result, target), target);
      }
    } catch (IOException e) {
      if (hasRejected) {
        storage.rename(rejected, in(result, rejected));
      }
      throw e;
    }
  }

  private void requireReplaceable(boolean withRejected) throws IOException {
    for (Path path : withRejected ? List.of(target, rejected) : List.of(target)) {
      String output = "the output " + Shown.path(path);
      if (storage.exists(path) && !joiner.isFile(path)) {
        throw new SpecException(
            output
                + " is no plain file, but its name asks for one; choose another name"
                + (storage.isFolder(target) ? ", or end it with / for a folder of parts" : ""));
      }
      if (storage.exists(path) && !overwrite) {
        throw new SpecException(
            output + " exists already; add --overwrite to replace it, or choose another name");
      }
    }
  }

  private Optional<Path> firstFileOf(Path... paths) throws IOException {
    for (Path path : paths) {
      if (joiner.isFile(path)) {
        return Optional.of(path);
      }
    }
    return Optional.empty();
  }

  private static Path in(Path result, Path published) {
    return Storage.child(result, published.getName());
  }
}
