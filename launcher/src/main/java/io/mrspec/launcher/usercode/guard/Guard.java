package io.mrspec.launcher.usercode.guard;

import io.mrspec.launcher.job.JobFolder;
import java.io.Closeable;
import java.io.File;
import java.net.URL;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the classes of one sampled task inside its folder. It serves the thread that made it, and
 * goes on stopping the threads that they leave behind.
 */
public final class Guard implements Closeable {
  private static final Pattern REMOTE = Pattern.compile("(?i)(jar:)?(?!file:|jrt:|jar:)\\w+://");

  private final File folder;
  private final Consumer<Configuration> divertOutputs;
  private final Thread owner = Thread.currentThread();
  private final Set<File> temporary = ConcurrentHashMap.newKeySet();
  private final Set<Runnable> shutdownHooks = ConcurrentHashMap.newKeySet();
  private @Nullable String firstStop;
  private boolean isClosed;

  /**
   * Guards a task.
   *
   * @param divertOutputs replaces the output formats in a configuration by harmless ones
   */
  public Guard(File folder, Consumer<Configuration> divertOutputs) {
    this.folder = folder;
    this.divertOutputs = divertOutputs;
  }

  /** Clears the task's temporary files and shutdown hooks away, and throws if it was stopped. */
  @Override
  public synchronized void close() throws StoppedException {
    if (isClosed) {
      return;
    }
    isClosed = true;
    temporary.forEach(FileUtil::fullyDelete);
    for (Runnable hook : shutdownHooks) {
      if (!(hook instanceof Thread thread && Runtime.getRuntime().removeShutdownHook(thread))) {
        ShutdownHookManager.get().removeShutdownHook(hook);
      }
    }
    if (firstStop != null) {
      var unused = Thread.interrupted();
      throw new StoppedException(firstStop);
    }
  }

  /** Returns only if the call is harmless. */
  void check(Call call) {
    switch (call.rule().effect()) {
      case WRITE -> requireInside(call.operands(), "written");
      case CHANGE -> requireInside(call.operands(), "changed");
      case OPEN -> requireInside(call.opensToWrite() ? call.operands() : List.of(), "written");
      case TEMPORARY -> {
        List<Object> folders = call.operands();
        File usual = local(System.getProperty("java.io.tmpdir"));
        folders.removeIf(given -> local(given).equals(usual));
        requireInside(folders, "written in");
      }
      case OUTPUT -> call.configuration().ifPresent(conf -> checkOutput(call, conf));
      case NAMED_OUTPUTS -> call.configuration().ifPresent(divertOutputs);
      case FETCH -> {
        for (Object address : call.operands()) {
          // Of the methods that take text, only XML's parsers take it for an address.
          if ((address instanceof URL || call.rule().method().equals("parse"))
              && REMOTE.matcher(address.toString()).lookingAt()) {
            stop("opened a connection");
          }
        }
      }
      case CONNECT -> stop("opened a connection");
      case LOG -> stop("opened a log of its own");
      case SETTINGS -> stop("opened Java's stored preferences");
      case PROCESS -> stop("started a process");
      case UNSEEN -> stop("loaded code that can't be watched");
      case HANDLE -> stop("made a method handle whose calls can't be watched");
      case AT_EXIT -> {
        if (call.arguments().get(0) instanceof Runnable hook) {
          shutdownHooks.add(hook);
        }
      }
      case EXIT, DRIVERS, REFLECT -> {}
    }
  }

  /** Counts a new temporary file or folder as the task's own. */
  void adopt(Object file) {
    temporary.add(local(file));
  }

  /** Returns only inside a file system, which may need a connection or a cache to be read. */
  void stop(String deed) {
    String culprit = "a class";
    for (StackWalker.StackFrame frame : Hooks.STACK.walk(frames -> frames.toList())) {
      Class<?> type = frame.getDeclaringClass();
      if (type.getClassLoader() instanceof WatchingLoader) {
        if (FileSystem.class.isAssignableFrom(type) || FSInputStream.class.isAssignableFrom(type)) {
          return;
        }
        culprit = type.getName();
      }
    }
    String reason = culprit + " would have " + deed;
    note(reason);
    if (!Thread.currentThread().equals(owner)) {
      Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> {});
    }
    throw new Refusal(reason);
  }

  private synchronized void note(String reason) {
    if (!isClosed) {
      firstStop = firstStop == null ? reason : firstStop;
      // The task may be waiting for the thread that was stopped, or to try again.
      owner.interrupt();
    }
  }

  private void checkOutput(Call call, Configuration conf) {
    String name =
        call.arguments().size() > 2 && call.arguments().get(2) instanceof String given
            ? given
            : JobFolder.baseName(conf);
    requireInside(List.of(new Path(conf.get(FileOutputFormat.OUTDIR, "."), name)), "written");
  }

  /** From the last operand on, which in a copy is the target. */
  private void requireInside(List<Object> operands, String verb) {
    for (int index = operands.size() - 1; index >= 0; index--) {
      Object operand = operands.get(index);
      if ((Call.isPath(operand) || operand instanceof String) && !isInside(operand)) {
        // The first line is published in the report, and a path may be made of a record.
        stop(verb + " a file outside its task's folder\n  " + operand);
      }
    }
  }

  private boolean isInside(Object path) {
    for (File file = local(path); file != null; file = file.getParentFile()) {
      if (file.equals(local(folder)) || temporary.contains(file)) {
        return true;
      }
    }
    return false;
  }

  /** A path on another file system comes out under its scheme, in no task's folder. */
  private static File local(Object path) {
    File file = new File(path.toString().replaceFirst("^file:", "")).getAbsoluteFile();
    return new File(file.toURI().normalize());
  }
}
