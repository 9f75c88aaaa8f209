package io.mrspec.launcher.run.output;

import io.mrspec.launcher.run.output.Storage.Entry;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * An output folder on a file system that renames folders: a disk, or HDFS. The run works beside it
 * or, where no rename leads from there into the folder, in {@code DIR/.mrspec}.
 *
 * <p>A new folder is published by one rename, and one that exists by an {@link Exchange}. For that
 * it steps aside, to {@code .DIR.mrspec/old}, if it can be renamed: so it is never seen in part.
 */
final class DiskFolder extends OutputFolder {
  private final Exchange exchange;
  private final Workplace inside;
  private Workplace work = beside;
  private @Nullable OutputLock besideLock;
  private @Nullable Visit visit;

  DiskFolder(Storage storage, Path target, boolean overwrite, Consumer<String> warn) {
    super(storage, target, overwrite, warn);
    exchange = new Exchange(storage, target);
    inside = new Workplace(storage, exchange.hidden(), warn);
  }

  @Override
  public boolean isHeld() throws IOException {
    return holds(work);
  }

  @Override
  public void publish(Path result) throws IOException, InterruptedException {
    requireHeld();
    if (storage.exists(target)) {
      replace(result);
    } else {
      storage.rename(result, target);
    }
    tidyUp(this::clear);
  }

  @Override
  void release() throws IOException {
    try {
      for (Workplace place : List.of(inside, beside)) {
        if (holds(place)) {
          place.tidy();
        }
      }
    } finally {
      unlock();
    }
  }

  @Override
  Workplace work() {
    return work;
  }

  @Override
  void open(ReadFiles read) throws IOException, InterruptedException {
    try {
      besideLock = OutputLock.take(storage, beside.root(), target);
    } catch (IOException e) {
      // Only a folder that is still to be made needs its parent to be writable.
      if (!storage.isFolder(target)) {
        throw e;
      }
    }
    requireUnread(read);
    if (holds(beside)) {
      recoverFromAside();
      beside.tidy();
    }
    if (storage.exists(target)) {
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
    tidyUp(this::endExchange);
  }

  private void clear() throws IOException {
    for (Workplace place : List.of(inside, beside)) {
      if (holds(place)) {
        place.clear();
      }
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

  @Override
  void unlock() throws IOException {
    OutputLock lock = besideLock;
    try (lock) {
      leave();
    }
  }
}
