package io.mrspec.launcher.cli.report;

import io.mrspec.core.text.Shown;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.run.RunListener;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Tells of a run as it goes: with live bars on a terminal, and else in plain lines. */
public final class ConsoleListener implements RunListener, AutoCloseable {
  /** How much is told. Warnings and notes always are. */
  public enum Detail {
    QUIET,
    NORMAL,
    /** Every note, and no bars, which Hadoop's log would run through. */
    VERBOSE
  }

  /** A job that ends sooner never pays for finding the terminal, or for a bar. */
  private static final long AGE_FOR_PROGRESS = TimeUnit.MILLISECONDS.toNanos(500);

  private final PrintWriter err;
  private final Detail detail;
  private final LongSupplier nanoClock;
  private final Supplier<OptionalInt> terminalColumns;
  private final Map<String, JobProgress> running = new HashMap<>();
  private final Set<String> mapOnly = new HashSet<>();
  private final NoteFilter notes = new NoteFilter();
  private Display display;
  private boolean displayIsChosen;

  public ConsoleListener(PrintWriter err, Detail detail) {
    this(err, detail, System::nanoTime, Terminal::columns);
  }

  ConsoleListener(
      PrintWriter err,
      Detail detail,
      LongSupplier nanoClock,
      Supplier<OptionalInt> terminalColumns) {
    this.err = err;
    this.detail = detail;
    this.nanoClock = nanoClock;
    this.terminalColumns = terminalColumns;
    display = new PlainDisplay(err);
    displayIsChosen = detail != Detail.NORMAL;
  }

  @Override
  public synchronized void warning(String message) {
    display.print("warning: " + Shown.text(message));
  }

  @Override
  public synchronized void note(String message) {
    if (detail == Detail.VERBOSE || notes.admits(message)) {
      display.print("note: " + Shown.text(message));
    }
  }

  @Override
  public synchronized void remark(String message) {
    if (detail != Detail.QUIET) {
      display.print(Shown.text(message));
    }
  }

  @Override
  public synchronized void mapsOnly(String label) {
    mapOnly.add(label);
  }

  @Override
  public synchronized void started(
      String label, String id, long inputBytes, Optional<String> trackingUrl) {
    if (detail != Detail.QUIET) {
      JobProgress job =
          new JobProgress(
              Shown.line(label), inputBytes, mapOnly.remove(label), nanoClock.getAsLong());
      Optional.ofNullable(running.put(label, job)).ifPresent(job::follow);
      String address = trackingUrl.isPresent() ? ", at " + trackingUrl.get() : "";
      display.print(Shown.line(label + ": running as " + id + address));
    }
  }

  @Override
  public synchronized void progress(String label, float map, float reduce) {
    JobProgress job = running.get(label);
    if (job == null) {
      return;
    }
    job.update(map, reduce, nanoClock.getAsLong());
    if (job.age() >= AGE_FOR_PROGRESS) {
      chooseDisplay();
      display.show(job);
    }
  }

  @Override
  public synchronized void finished(JobResult result) {
    JobProgress job = running.remove(result.label());
    if (job == null) {
      return;
    }
    display.remove(job.label());
    if (job.age() >= AGE_FOR_PROGRESS) {
      display.print(job.label() + ": done in " + Figures.duration(result.seconds()));
    }
  }

  /** Clears the bars away, however the run ended, and counts the notes that were left out. */
  @Override
  public synchronized void close() {
    for (JobProgress job : running.values()) {
      display.remove(job.label());
    }
    running.clear();
    notes.remainder().ifPresent(remainder -> display.print("note: " + remainder));
  }

  public synchronized void print(String line) {
    display.print(line);
  }

  /** Takes away the bar of a job that has failed. */
  public synchronized void forget(String label) {
    JobProgress job = running.remove(label);
    if (job != null) {
      display.remove(job.label());
    }
  }

  private void chooseDisplay() {
    if (!displayIsChosen) {
      displayIsChosen = true;
      terminalColumns.get().ifPresent(columns -> display = new BarDisplay(err, columns));
    }
  }
}
