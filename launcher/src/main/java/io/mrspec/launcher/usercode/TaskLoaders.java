package io.mrspec.launcher.usercode;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The class loaders of one job's tasks. Each task's static fields start fresh. A loader in which no
 * task could tell the difference serves the next one too, and Java need not compile its classes
 * again.
 */
public final class TaskLoaders implements AutoCloseable {
  /** By the thread of the task that had it, on which Hadoop may still be calling its committer. */
  private final Map<Thread, UserClassLoader> spare = new HashMap<>();

  private @Nullable UserClassLoader unused;
  private boolean isClosed;

  /** Gives a task's configuration its loader, if the job has classes of its own. */
  public synchronized void install(Configuration conf) {
    Thread current = Thread.currentThread();
    Predicate<Thread> isDone = thread -> thread.equals(current) || !thread.isAlive();
    spare.entrySet().removeIf(each -> isDone.test(each.getKey()) && !isKept(each.getValue()));
    Optional<Thread> giver = spare.keySet().stream().filter(isDone).findAny();
    if (giver.isPresent()) {
      conf.setClassLoader(spare.remove(giver.get()));
    } else {
      UserClassLoader.install(conf);
    }
  }

  /**
   * Takes the loader of a task on this thread that has succeeded. It is not released yet: Hadoop's
   * own collector has still to merge its spills, by the comparator that a key has registered.
   */
  public synchronized void takeBack(Configuration conf) {
    if (conf.getClassLoader() instanceof UserClassLoader loader) {
      UserClassLoader dropped = isClosed ? loader : spare.put(Thread.currentThread(), loader);
      if (dropped != null) {
        dropped.release();
      }
    }
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    spare.values().forEach(UserClassLoader::release);
    spare.clear();
    if (unused != null) {
      unused.release();
    }
  }

  /** Releases the loader unless it can serve again. */
  private boolean isKept(UserClassLoader loader) {
    if (unused == null) {
      unused = loader.another();
    }
    boolean isKept = loader.isAsNew(unused);
    if (!isKept) {
      loader.release();
    }
    return isKept;
  }
}
