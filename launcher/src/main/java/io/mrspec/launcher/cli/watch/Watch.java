package io.mrspec.launcher.cli.watch;

import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.cli.report.ConsoleListener;
import io.mrspec.launcher.cli.report.Summary;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.run.RunFailedException;
import io.mrspec.launcher.run.RunListener;
import io.mrspec.launcher.run.RunRecord;
import io.mrspec.launcher.run.RunRecord.State;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.log4j.Appender;

/** Keeps one run's status file and log, either of which it may lack, however the run ends. */
public final class Watch {
  private static final String STOPPED = "stopped by a signal";

  private final RunRecord record = new RunRecord();
  private final Optional<WatchFile> statusName;
  private final Optional<WatchFile> logName;
  private final List<String> errors = new ArrayList<>();
  private Optional<StatusFile> status = Optional.empty();
  private volatile Optional<LogFile> log = Optional.empty();
  private Optional<Thread> hook = Optional.empty();
  private boolean hasEnded;

  /** One with neither file. */
  public Watch() {
    this(Optional.empty(), Optional.empty());
  }

  public Watch(Optional<WatchFile> status, Optional<WatchFile> log) {
    statusName = status;
    logName = log;
  }

  public static State stateAfter(Throwable thrown) {
    return thrown instanceof SpecException
        ? State.REFUSED
        : thrown instanceof InterruptedException ? State.STOPPED : State.FAILED;
  }

  /** Why a run has ended, in words for the user. */
  public static String explain(Throwable thrown) {
    if (thrown instanceof InterruptedException) {
      return "stopped; nothing was published";
    }
    return thrown instanceof SpecException || thrown instanceof RunFailedException
        ? String.valueOf(thrown.getMessage())
        : thrown.toString();
  }

  public RunRecord record() {
    return record;
  }

  /**
   * Readies the files. {@link #end} must follow, even if this throws.
   *
   * @param otherWords what else the command says, of which none may name one of the files
   * @throws SpecException if one can't be written
   */
  public synchronized void open(List<String> otherWords) {
    if (statusName.isEmpty() && logName.isEmpty()) {
      return;
    }
    Problems problems = new Problems();
    attempt(
        statusName,
        problems,
        name -> {
          name.prepare(otherWords);
          status = Optional.of(new StatusFile(name.file()));
          hook = Optional.of(new Thread(this::writeStopped));
          Runtime.getRuntime().addShutdownHook(hook.get());
        });
    attempt(
        logName,
        problems,
        name -> {
          name.prepare(
              Stream.concat(otherWords.stream(), statusName.stream().map(WatchFile::typed))
                  .toList());
          log = Optional.of(new LogFile(name.file(), record));
        });
    problems.throwIfAny();
  }

  /** Refuses files that the plan reads or replaces, and then leaves them alone. */
  public synchronized void planned(Plan plan) {
    if (status.isEmpty() && log.isEmpty()) {
      return;
    }
    Problems problems = new Problems();
    if (!attempt(statusName, problems, name -> name.requireApartFrom(plan))) {
      status = Optional.empty();
    }
    if (!attempt(logName, problems, name -> name.requireApartFrom(plan))) {
      log.ifPresent(LogFile::detach);
      log = Optional.empty();
    }
    problems.throwIfAny();
    startLog();
  }

  /** Writes the lines that the log has held back, and each later one at once. */
  public void startLog() {
    Problems problems = new Problems();
    log.ifPresent(file -> attempt(logName, problems, name -> file.start()));
    problems.throwIfAny();
  }

  /** What takes Hadoop's log, if there is a file for it. It hears the root logger. */
  public Optional<Appender> appender() {
    return log.map(LogFile::appender);
  }

  /** Puts in the log all that a console would show. */
  public RunListener listener() {
    return log.<RunListener>map(
            file -> new ConsoleListener(file.lines(), ConsoleListener.Detail.VERBOSE))
        .orElse(RunListener.SILENT);
  }

  /** A listener that tells this one, and the log. */
  public RunListener besides(RunListener other) {
    return log.isEmpty() ? other : new BothListeners(other, listener());
  }

  public void succeeded(RunResult run) {
    log.ifPresent(file -> Summary.print(run, file.lines()));
  }

  /** A line for the log. */
  public void add(String line) {
    log.ifPresent(file -> file.add(line));
  }

  public synchronized void error(String message) {
    errors.add(message);
    add("error: " + message);
  }

  /**
   * Writes the status, and closes the log. Only the first call counts.
   *
   * @param warner hears of a file that could not be written
   */
  public synchronized void end(State given, Consumer<String> warner) {
    if (hasEnded) {
      return;
    }
    hasEnded = true;
    State state = given != State.SUCCEEDED && isExiting() ? State.STOPPED : given;
    hook.filter(own -> !isExiting()).ifPresent(Runtime.getRuntime()::removeShutdownHook);
    try {
      writeStatus(state);
    } catch (IOException e) {
      warner.accept("the status could not be written: " + e);
    }
    if (log.isPresent()) {
      add("the run has ended: " + state.name().toLowerCase(Locale.ROOT));
      log.get().detach();
      try {
        log.get().close();
      } catch (IOException e) {
        warner.accept("the log could not be written: " + e);
      }
    }
  }

  /**
   * The run may not get to its own end before the process does. If it does, it has the last word.
   */
  private synchronized void writeStopped() {
    try {
      if (!hasEnded) {
        writeStatus(State.STOPPED);
      }
    } catch (IOException e) {
      System.err.println("warning: the status could not be written: " + e);
    }
  }

  private void writeStatus(State state) throws IOException {
    if (status.isPresent()) {
      String error = errors.isEmpty() ? STOPPED : String.join("\n", errors);
      status
          .get()
          .write(record, state, state == State.SUCCEEDED ? Optional.empty() : Optional.of(error));
    }
  }

  /** Java tells that it is shutting down only by refusing to change its hooks. */
  private static boolean isExiting() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException e) {
      return true;
    }
  }

  private interface Step {
    void take(WatchFile name) throws IOException;
  }

  /** Returns false if there is such a file, and the step fails. */
  private static boolean attempt(Optional<WatchFile> file, Problems problems, Step step) {
    if (file.isEmpty()) {
      return true;
    }
    String why;
    try {
      step.take(file.get());
      return true;
    } catch (SpecException e) {
      why = e.getMessage();
    } catch (IOException | InvalidPathException e) {
      why = "it can't be written: " + e;
    }
    problems.add(Location.COMMAND, file.get().option() + " '" + file.get().typed() + "': " + why);
    return false;
  }
}
