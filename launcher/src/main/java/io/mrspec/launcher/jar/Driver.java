package io.mrspec.launcher.jar;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.job.GivenSettings;
import io.mrspec.launcher.plan.Secrets;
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
  private static final int FAILED = 1;
  private static final int STOP_SECONDS = 8;

  /** Hadoop constructs its providers itself, so they look here. */
  private static volatile Optional<Driver> running = Optional.empty();

  private final JarRequest request;
  private final DriverListener listener;
  private final Scratch scratch;
  private final Program program;
  private final DriverLoader loader;
  private final Method main;
  private final List<File> leftBehind;
  private final StaticFields staticFields;
  private final List<DriverJob> jobs = new CopyOnWriteArrayList<>();
  private final Set<String> told = ConcurrentHashMap.newKeySet();
  private final ThreadGroup jobThreads = Thread.currentThread().getThreadGroup();
  private final ThreadGroup ownThreads = new ThreadGroup("driver");
  private final AtomicBoolean hasEnded = new AtomicBoolean();
  private volatile int status = FAILED;
  private volatile Map<String, String> hidden = Map.of();
  private volatile boolean lastWasRefused;
  private boolean isStopping;

  private Driver(JarRequest request, DriverListener listener, Scratch scratch) throws IOException {
    this.request = request;
    this.listener = listener;
    this.scratch = scratch;
    program = Program.of(request, scratch);
    loader = new DriverLoader(program.classPath(), this::end);
    leftBehind = StreamingFiles.addedBy(program, request);
    main = mainMethod();
    staticFields = new StaticFields(main.getDeclaringClass(), loader);
  }

  /**
   * Returns the process's exit status, unless the driver exits. Interrupting the thread kills the
   * running jobs.
   *
   * @throws SpecException if the program can't be started
   */
  public static int run(JarRequest request, DriverListener listener) throws IOException {
    request.spec().ifPresent(path -> SpecWriter.requireFree(path, request.file(path)));
    try (Scratch scratch = Scratch.create()) {
      return new Driver(request, listener, scratch).runMain();
    }
  }

  static Optional<Driver> running() {
    return running;
  }

  JarRequest request() {
    return request;
  }

  DriverListener listener() {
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

  /** Hadoop is about to check a job's output and input. It starts only if they will do. */
  void expectJob() {
    lastWasRefused = true;
  }

  synchronized void start(DriverJob job) throws IOException {
    if (isStopping) {
      throw new InterruptedIOException("mrspec is stopping");
    }
    Map<String, String> settings = new HashMap<>(hidden);
    settings.putAll(GivenSettings.of(job.asSubmitted()));
    hidden = settings;
    listener.hide(Secrets.among(settings));
    lastWasRefused = false;
    jobs.add(job);
    job.start(jobThreads);
  }

  private int runMain() {

    Thread thread = new Thread(ownThreads, this::callMain, "main");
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
      Method found = Class.forName(name, false, loader).getMethod("main", String[].class);
      if (!Modifier.isStatic(found.getModifiers())) {
        throw new NoSuchMethodException();
      }
      found.setAccessible(true);
      return found;
    } catch (NoSuchMethodException e) {
      throw new SpecException(name + " has no public static main method");
    } catch (ClassNotFoundException | LinkageError e) {
      throw new SpecException(
          "the main class " + name + " can't be loaded: " + e + "; add what it lacks to --jars");
    }
  }

  private void callMain() {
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
    int own = statusFor(given);
    listener.ended(own);
    return own;
  }

  private int statusFor(int given) {
    try {
      for (DriverJob job : jobs) {
        // A cluster's job would outlive its driver, but not the files that were shipped for it.
        if (!job.isLocal()) {
          job.await();
        }
      }
      if (given == 0 && lastWasRefused) {
        listener.failed(
            "",
            "the driver's last job was refused before it started, as one is whose output exists or whose input does not");
        return FAILED;
      }
      boolean lastFailed = !jobs.isEmpty() && !jobs.get(jobs.size() - 1).hasSucceeded();
      if (given == 0 && !lastFailed && request.spec().isPresent()) {
        new SpecWriter(this, request.file(request.spec().get())).write();
      }
      return given == 0 && lastFailed ? FAILED : given;
    } catch (IOException | InterruptedException | RuntimeException e) {
      listener.failed("", TaskFailure.of(e, "ending the run", "").explanation());
      return FAILED;
    }
  }

  private synchronized void stop() {
    if (isStopping) {
      return;
    }
    isStopping = true;
    jobs.forEach(DriverJob::kill);
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(STOP_SECONDS);
    jobs.forEach(job -> job.clearAway(deadline));
    leftBehind.forEach(File::delete);
  }
}
