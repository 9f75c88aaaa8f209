package io.mrspec.launcher.runtime.task;

import io.mrspec.launcher.runtime.engine.LocalRunnerLog;
import io.mrspec.launcher.runtime.engine.ReporterThread;
import io.mrspec.launcher.usercode.TaskFailure;
import io.mrspec.launcher.usercode.TaskLoaders;
import io.mrspec.launcher.usercode.UserClassLoader;
import io.mrspec.launcher.usercode.guard.WatchingLoader;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one local job, as the launcher in the same process sees them. Hadoop's local runner
 * would run every task before it told of a failure, and then not say what it was.
 */
public final class LocalTasks implements AutoCloseable {
  private static final String TOKEN = "mrspec.local-token";
  private static final Map<String, LocalTasks> WATCHED = new ConcurrentHashMap<>();
  private static final Map<String, Throwable> LOGGED = new ConcurrentHashMap<>();
  private static final LocalRunnerLog RUNNER_LOG = new LocalRunnerLog(LOGGED::put);
  private static final AtomicLong TOKENS = new AtomicLong();

  private final Configuration conf;
  private final String token = Long.toString(TOKENS.incrementAndGet());
  private final AtomicReference<@Nullable TaskFailure> firstFailure = new AtomicReference<>();
  private final AtomicInteger running = new AtomicInteger();
  private final TaskLoaders loaders = new TaskLoaders();

  private LocalTasks(Configuration conf) {
    this.conf = conf;
  }

  /** Starts watching the job that this configuration will be submitted as. */
  public static LocalTasks watch(Configuration conf) {
    TaskFailure.prepareForFullHeap();
    RUNNER_LOG.listen();
    LocalTasks tasks = new LocalTasks(conf);
    WATCHED.put(tasks.token, tasks);
    conf.set(TOKEN, tasks.token);
    return tasks;
  }

  public Optional<TaskFailure> firstFailure() {
    return Optional.ofNullable(firstFailure.get());
  }

  /** What failed outside any wrapper, once the runner has logged it. */
  public Optional<TaskFailure> loggedFailure(String jobId) {
    return Optional.ofNullable(LOGGED.remove(jobId))
        .map(thrown -> TaskFailure.of(thrown, "a task", ""));
  }

  public boolean anyRunning() {
    return running.get() > 0;
  }

  /** Throws if a class that ran outside the hosts, as on stock Hadoop, has tried to exit. */
  @Override
  public void close() throws TaskFailure {
    WATCHED.remove(token);
    loaders.close();
    try {
      requireNoExit(conf);
    } catch (LinkageError exit) {
      throw TaskFailure.of(exit, "a task", "");
    }
  }

  static boolean isWatched(Configuration conf) {
    return conf.getRaw(TOKEN) != null;
  }

  /** Those of the job's tasks in this process: on a cluster, of one task's turns. */
  static TaskLoaders loadersOf(Configuration conf) {
    LocalTasks tasks = WATCHED.get(conf.get(TOKEN, ""));
    return tasks == null ? new TaskLoaders() : tasks.loaders;
  }

  /** An exit fails the task even if the user's code has caught it, or made it on another thread. */
  static void requireNoExit(Configuration conf) {
    if (conf.getClassLoader() instanceof WatchingLoader loader) {
      loader.requireNoExit();
    }
  }

  /** A task's work. */
  interface Work {
    void run() throws TaskFailure;
  }

  /** Does a task's work, and reports on it if a launcher in this process is watching. */
  static void run(TaskInputOutputContext<?, ?, ?, ?> task, Work work) throws TaskFailure {
    Configuration conf = task.getConfiguration();
    LocalTasks tasks = WATCHED.get(conf.get(TOKEN, ""));
    if (tasks == null) {
      work.run();
      return;
    }
    tasks.running.incrementAndGet();
    try {
      TaskFailure earlier = tasks.firstFailure.get();
      if (earlier != null) {
        throw earlier;
      }
      work.run();
      tasks.loaders.takeBack(conf);
    } catch (TaskFailure failure) {
      tasks.firstFailure.compareAndSet(null, failure);
      ReporterThread.stop(task);
      UserClassLoader.release(conf);
      conf.setClassLoader(LocalTasks.class.getClassLoader());
      Thread.currentThread().setContextClassLoader(conf.getClassLoader());
      throw failure;
    } finally {
      tasks.running.decrementAndGet();
    }
  }
}
