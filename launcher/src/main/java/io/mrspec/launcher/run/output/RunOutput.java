package io.mrspec.launcher.run.output;

import io.mrspec.core.text.Shown;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** One run's claim on its output. Closing it deletes all but finished jobs and kept results. */
public abstract sealed class RunOutput implements Closeable permits OutputFolder, OutputFile {
  final Storage storage;
  final Path target;
  final boolean overwrite;

  /** {@code .NAME.mrspec}, next to the output. */
  final Workplace beside;

  RunOutput(Storage storage, Path target, boolean overwrite, Consumer<String> warn) {
    this.storage = storage;
    this.target = target;
    this.overwrite = overwrite;
    beside = new Workplace(storage, sibling(".", Exchange.HIDDEN), warn);
  }

  /** False once the hidden folder was deleted, or another run has taken this one for dead. */
  public abstract boolean isHeld() throws IOException;

  /** To be asked before anything is changed that another run would use. */
  public final void requireHeld() throws IOException {
    if (!isHeld()) {
      throw new IOException(
          Shown.path(work().root()) + " was deleted, or another run has taken it");
    }
  }

  public final FileSystem fileSystem() {
    return storage.fs;
  }

  /** Where finished jobs are kept until the run succeeds. */
  public final Path jobs() {
    return work().jobs();
  }

  /** Where the run may put anything that need not outlast it. */
  public final Path temporary() {
    return work().temporary();
  }

  /** Deletes the jobs that earlier runs left. */
  public final void forgetJobs() throws IOException {
    work().forgetJobs();
  }

  /** Renames, or throws. Hadoop's own would move into an existing folder, or return false. */
  public final void rename(Path from, Path to) throws IOException {
    storage.rename(from, to);
  }

  /** Keeps a result that was not published until a later run has published, and says where. */
  public Optional<Path> keep(Path result) throws IOException {
    return isHeld() && storage.exists(result) ? Optional.of(work().keep(result)) : Optional.empty();
  }

  /** Takes a step that only tidies up, and whose failure must not change how the run ends. */
  public final <E extends Exception> void tidyUp(Uninterrupted.Step<E> step) throws E {
    try {
      Uninterrupted.take(step);
    } catch (IOException e) {
      beside.warn().accept("the run's working files may be left behind: " + e.getMessage());
    }
  }

  @Override
  public final void close() {
    tidyUp(this::release);
  }

  /** Deletes what need not outlast the run, and lets go of the output. */
  abstract void release() throws IOException;

  /** The hidden folder in which the run works. */
  Workplace work() {
    return beside;
  }

  /** Refuses a run that reads from what it would replace or tidy away. */
  final void requireUnread(ReadFiles read) throws IOException {
    // The lock is always there.
    if (storage.exists(target) || storage.entries(beside.root()).size() > 1) {
      read.requireOutside(storage, target, beside.root());
    }
  }

  final Path sibling(String prefix, String suffix) {
    return Storage.child(target.getParent(), prefix + target.getName() + suffix);
  }
}
