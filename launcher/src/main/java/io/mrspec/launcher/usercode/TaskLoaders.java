package io.mrspec.launcher.usercode;

import java.util.HashMap;
import java.util.Map;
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
    Thread giver =
        spare.keySet().stream()
            .filter(thread -> !thread.isAlive())
            .findAny()
            .orElse(Thread.currentThread());
    UserClassLoader loader = spare.remove(giver);
    if (loader != null && isKept(loader)) {
      conf.setClassLoader(loader);
    } else {
      UserClassLoader.install(conf);
    }
  }

  /** Takes the loader of a task on this thread that has succeeded. */
  public synchronized void takeBack(Configuration conf) {
    if (conf.getClassLoader() instanceof UserClassLoader loader && isKept(loader)) {
      UserClassLoader replaced = spare.put(Thread.currentThread(), loader);
      if (replaced != null) {
        replaced.release();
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
    boolean isKept = !isClosed && loader.isAsNew(unused);
    if (!isKept) {
      loader.release();
    }
    return isKept;
  }
}
