package io.mrspec.launcher.run.output;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.run.output.Storage.Entry;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One run's claim on its output folder. The run works in {@code .DIR.mrspec} beside it or, where no
 * rename leads from there into the folder, in {@code DIR/.mrspec}.
 *
 * <p>A new folder is published by one rename, and one that exists by an {@link Exchange}. For that
 * it steps aside, to {@code .DIR.mrspec/old}, if it can be renamed: so it is never seen in part. An
 * object store renames no folder, and has a {@link StoreExchange}.
 */
public final class OutputFolder implements RunOutput {
  /** The file that says that a job wrote a folder, and finished. */
  public static final String SUCCESS = "_SUCCESS";

  private final Storage storage;
  private final Path target;
  private final boolean overwrite;
  private final Exchange exchange;
  private final Workplace beside;
  private final Workplace inside;
  private final StoreExchange onStore;
  private Workplace work;
  private @Nullable OutputLock besideLock;
  private @Nullable Visit visit;

  private OutputFolder(Storage storage, Path target, boolean overwrite, Consumer<String> warn) {
    this.storage = storage;
    this.target = target;
    this.overwrite = overwrite;
    exchange = new Exchange(storage, target);
    String hidden = "." + target.getName() + Exchange.HIDDEN;
    beside = new Workplace(storage, Storage.child(target.getParent(), hidden), warn);
    inside = new Workplace(storage, exchange.hidden(), warn);
    onStore = new StoreExchange(storage, target, beside);
    work = beside;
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
    OutputFolder folder = new OutputFolder(storage, target, overwrite, warn);
    try {
      folder.open(read);
      return folder;
    } catch (IOException | InterruptedException | RuntimeException e) {
      folder.unlock();
      throw e;
    }
  }

  @Override
  public FileSystem fileSystem() {
    return storage.fs;
  }

  @Override
  public Path jobs() {
    return work.jobs();
  }

  @Override
  public Path temporary() {
    return work.temporary();
  }

  @Override
  public void forgetJobs() throws IOException {
    work.forgetJobs();
  }

  @Override
  public void rename(Path from, Path to) throws IOException {
    storage.rename(from, to);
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
  public void publish(Path result) throws IOException, InterruptedException {
    if (!holds(work)) {
      throw new IOException(Shown.path(work.root()) + " was deleted, or another run has taken it");
    }
    if (storage instanceof ObjectStorage) {
      onStore.begin(result, replaceable());
      onStore.finish();
    } else if (storage.exists(target)) {
      replace(result);
    } else {
      storage.rename(result, target);
    }
    for (Workplace place : List.of(inside, beside)) {
      if (holds(place)) {
        place.clear();
      }
    }
  }

  @Override
  public Optional<Path> keep(Path result) throws IOException {
    return holds(work) && storage.exists(result) && !onStore.isUnderWay()
        ? Optional.of(work.keep(result))
        : Optional.empty();
  }

  @Override
  public void close() throws IOException {
    try {
      for (Workplace place : List.of(inside, beside)) {
        if (holds(place) && !onStore.isUnderWay()) {
          place.tidy();
        }
      }
    } finally {
      unlock();
    }
  }

  private void open(ReadFiles read) throws IOException, InterruptedException {
    try {
      besideLock = OutputLock.take(storage, beside.root(), target);
    } catch (IOException e) {
      // Only a folder that is still to be made needs its parent to be writable.
      if (!storage.isFolder(target) || storage instanceof ObjectStorage) {
        throw e;
      }
    }
    if (storage.exists(target) || storage.entries(beside.root()).size() > 1) {
      read.requireOutside(storage, target, beside.root());
    }
    if (holds(beside)) {
      onStore.finish();
      recoverFromAside();
      beside.tidy();
    }
    if (storage instanceof ObjectStorage) {
      replaceable();
    } else if (storage.exists(target)) {
      chooseWorkplace();
    }
  }

  private void chooseWorkplace() throws IOException, InterruptedException {
    enter();
    inside.tidy();
    storage.makeFolder(inside.temporary());
    storage.makeFolder(inside.jobs());
    // Erasure coding goes by where a file is written, and a folder that moves does not keep it.
    boolean mayMove = holds(beside) && !storage.fs.getFileStatus(target).isErasureCoded();
    if (mayMove && inside.moveTo(beside)) {
      leave();
    } else {
      work = inside;
    }
  }

  /** Locks and mends the folder that exists, and returns what is to be replaced in it. */
  private List<Entry> enter() throws IOException, InterruptedException {
    if (storage.isFolder(target) && storage.exists(inside.root())) {
      visit();
      exchange.settle();
      endExchange();
    }
    // Before anything is written in what may be the user's own folder.
    List<Entry> old = replaceable();
    visit();
    return old;
  }

  /** What the output holds, if all of it may be replaced. */
  private List<Entry> replaceable() throws IOException {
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

  private void replace(Path result) throws IOException, InterruptedException {
    if (storage.isFolder(target) && !old().top().isEmpty()) {
      storage.sync(storage.withAllBelow(List.of(new Entry(result, true))));
    }
    List<Entry> old = enter();
    storage.rename(result, exchange.incoming());
    try {
      boolean isAside = holds(beside) && storage.tryRename(target, aside());
      new Exchange(storage, isAside ? aside() : target).takeOut(old);
    } finally {
      returnFromAside();
      exchange.settle();
      if (!exchange.isDecided()) {
        storage.rename(exchange.incoming(), result);
      }
    }
    visit().changed();
    // The result is out, so a signal comes too late to stop it.
    boolean interrupted = Thread.interrupted();
    endExchange();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void endExchange() throws IOException, InterruptedException {
    if (!storage.entries(exchange.left()).isEmpty()) {
      storage.sync(List.of(new Entry(target, true)));
    }
    inside.discard(exchange.incoming());
    inside.discard(exchange.left());
  }

  /** Since a run died, someone may have made the folder anew, as {@code mkdir -p} does. */
  private void recoverFromAside() throws IOException {
    if (storage.exists(aside()) && storage.exists(target)) {
      boolean isEmpty = storage.isFolder(target) && storage.entries(target).isEmpty();
      if (!isEmpty || !storage.fs.delete(target, false)) {
        new Exchange(storage, aside()).settle();
        beside.keep(aside());
      }
    }
    returnFromAside();
  }

  private void returnFromAside() throws IOException {
    if (holds(beside) && storage.exists(aside())) {
      new Exchange(storage, aside()).settle();
      storage.rename(aside(), target);
    }
  }

  private Path aside() {
    return new Path(beside.root(), "old");
  }

  private boolean holds(Workplace place) throws IOException {
    return place.equals(beside)
        ? besideLock != null && besideLock.isHeld()
        : visit != null && visit.isHeld();
  }

  private Visit visit() throws IOException, InterruptedException {
    if (visit == null) {
      visit = new Visit(storage, target, overwrite);
    }
    return visit;
  }

  private void leave() throws IOException {
    Visit ending = visit;
    visit = null;
    if (ending != null) {
      ending.close();
    }
  }

  private void unlock() throws IOException {
    OutputLock lock = besideLock;
    try (lock) {
      leave();
    }
  }
}
