package io.mrspec.launcher.report;

import java.io.PrintWriter;
import java.util.Optional;

/** Tells of a run in plain lines. */
public final class ConsoleListener implements RunListener {
  private final PrintWriter err;
  private final boolean quiet;

  public ConsoleListener(PrintWriter err, boolean quiet) {
    this.err = err;
    this.quiet = quiet;
  }

  @Override
  public void warning(String message) {
    err.println("warning: " + message);
  }

  @Override
  public void note(String message) {
    err.println("note: " + message);
  }

  @Override
  public void started(String label, String id, long inputBytes, Optional<String> trackingUrl) {
    if (!quiet) {
      err.println(label + ": running as " + id + trackingUrl.map(url -> ", at " + url).orElse(""));
    }
  }
}
