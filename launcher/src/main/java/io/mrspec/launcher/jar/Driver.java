package io.mrspec.launcher.jar;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.job.GivenSettings;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.report.RunListener;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.ShutdownHookManager;

/** Runs a program's {@code main}, and keeps account of the jobs that it submits. */
public final class Driver {
  /**
   * What the user asked for.
   *
   * @param words all that follows the program
   * @param confFolder Hadoop's site files, which the driver finds on its class path
   * @param isLocal jobs run in this process, whatever their settings say
   * @param spec where the jobs are to be written as a spec
   */
  public record Command(
      String program,
      List<String> words,
      List<String> jars,
      Optional<File> confFolder,
      boolean isLocal,
      boolean checks,
      Optional<String> spec,
      File workingFolder) {
    File file(String path) {
      return workingFolder.toPath().resolve(path).normalize().toFile();
    }
  }

  /** Hears how the program goes. */
  public interface Listener extends RunListener {
    /** Something failed: the job with this label, or with none the driver. */
    void failed(String label, String why);

    /** Tells of secrets that later lines must not quote. */
    void hide(Secrets secrets);
  }

  private static final int FAILED = 1;
  private static final int STOP_SECONDS = 8;

  /** Hadoop constructs its providers itself, so they look here. */
  private static volatile Optional<Driver> running = Optional.empty();

  private final Command command;
  private final Listener listener;
  private final Scratch scratch;
  private final Program program;
  private final DriverLoader loader;
  private final StaticFields staticFields;
  private final List<DriverJob> jobs = new CopyOnWriteArrayList<>();
  private final Set<String> told = ConcurrentHashMap.newKeySet();
  private final ThreadGroup jobThreads = Thread.currentThread().getThreadGroup();
  private final ThreadGroup ownThreads = new ThreadGroup("driver");
  private final AtomicBoolean hasEnded = new AtomicBoolean();
  private volatile int status = FAILED;
  private volatile Map<String, String> hidden = Map.of();
  private boolean isStopping;

  private Driver(Command command, Listener listener, Scratch scratch) throws IOException {
    this.command = command;
    this.listener = listener;
    this.scratch = scratch;
    program = Program.of(command, scratch);
    loader = new DriverLoader(program.classPath(), this::end);
    staticFields = new StaticFields(program.mainClass(), loader);
  }

  /**
   * Returns the process's exit status, unless the driver exits. Interrupting the thread kills the
   * running jobs.
   *
   * @throws SpecException if the program can't be started
   */
  public static int run(Command command, Listener listener) throws IOException {
    command.spec().ifPresent(path -> SpecWriter.requireFree(path, command.file(path)));
    try (Scratch scratch = Scratch.create()) {
      return new Driver(command, listener, scratch).runMain();
    }
  }

  static Optional<Driver> running() {
    return running;
  }

  Command command() {
    return command;
  }

  Listener listener() {
    return listener;
  }

  Scratch scratch() {
    return scratch;
  }

  Program program() {
    return program;
  }

  DriverLoader loader() {
    return loader;
  }

  StaticFields staticFields() {
    return staticFields;
  }

  List<DriverJob> jobs() {
    return jobs;
  }

  /** A loop of jobs would say the same in each round. */
  boolean isNews(String message) {
    return told.add(message);
  }

  synchronized void start(DriverJob job) throws IOException {
    if (isStopping) {
      throw new InterruptedIOException("mrspec is stopping");
    }
    Map<String, String> settings = new HashMap<>(hidden);
    settings.putAll(GivenSettings.of(job.asSubmitted()));
    hidden = settings;
    listener.hide(Secrets.among(settings));
    jobs.add(job);
    job.start(jobThreads);
  }

  private int runMain() {
    Method main = mainMethod();
    Thread thread = new Thread(ownThreads, () -> call(main), "main");
    thread.setContextClassLoader(loader);
    // Hadoop closes its file systems at exit, and a job needs them to be killed and cleared away.
    ShutdownHookManager.get().addShutdownHook(this::stop, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
    running = Optional.of(this);
    thread.start();
    try {
      thread.join();
      return status;
    } catch (InterruptedException e) {
      // The process is ending, by a signal or by the driver's own call, and has its status.
      return FAILED;
    } finally {
      stop();
    }
  }

  private Method mainMethod() {
    String name = program.mainClass();
    try {
      Method main = Class.forName(name, false, loader).getMethod("main", String[].class);
      if (!Modifier.isStatic(main.getModifiers())) {
        throw new NoSuchMethodException();
      }
      main.setAccessible(true);
      return main;
    } catch (NoSuchMethodException e) {
      throw new SpecException(name + " has no public static main method");
    } catch (ClassNotFoundException | LinkageError e) {
      throw new SpecException(
          "the main class " + name + " can't be loaded: " + e + "; add what it lacks to --jars");
    }
  }

  private void call(Method main) {
    try {
      main.invoke(null, (Object) program.arguments().toArray(String[]::new));
      awaitOwnThreads();
      for (DriverJob job : jobs) {
        job.await();
      }
      status = end(0);
    } catch (Throwable thrown) {
      org.slf4j.LoggerFactory.getLogger(Driver.class).debug("The driver threw", thrown);
      listener.failed("", TaskFailure.of(thrown, program.mainClass(), "").explanation());
    }
  }

  /** As Java itself would, once {@code main} has returned. */
  private void awaitOwnThreads() throws InterruptedException {
    for (boolean waited = true; waited; ) {
      waited = false;
      Thread[] threads = new Thread[ownThreads.activeCount() + 1];
      for (Thread other : Arrays.copyOf(threads, ownThreads.enumerate(threads))) {
        if (!other.isDaemon() && !other.equals(Thread.currentThread())) {
          other.join();
          waited = true;
        }
      }
    }
  }

  /** Turns the driver's status into the process's. */
  private int end(int given) {
    if (hasEnded.getAndSet(true)) {
      return given;
    }
    try {
      for (DriverJob job : jobs) {
        // A cluster's job would outlive its driver, but not the files that were shipped for it.
        if (!job.isLocal()) {
          job.await();
        }
      }
      boolean lastFailed = !jobs.isEmpty() && !jobs.get(jobs.size() - 1).hasSucceeded();
      if (given == 0 && !lastFailed && command.spec().isPresent()) {
        new SpecWriter(this, command.file(command.spec().get())).write();
      }
      return given == 0 && lastFailed ? FAILED : given;
    } catch (IOException | InterruptedException | RuntimeException e) {
      listener.failed("", TaskFailure.of(e, "ending the run", "").explanation());
      return FAILED;
    }
  }

  private synchronized void stop() {
    isStopping = true;
    jobs.forEach(DriverJob::kill);
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(STOP_SECONDS);
    jobs.forEach(job -> job.clearAway(deadline));
  }
}
