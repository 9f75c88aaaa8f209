package io.mrspec.launcher.cli.report;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;

/**
 * For a terminal: a live bar for each running job, below all other lines. The library's own console
 * can't print above its bars, and takes over standard input, so they are placed here.
 */
final class BarDisplay implements Display {
  private static final String ERASE_BELOW = "\r\033[J";
  private static final String ERASE_REST_OF_LINE = "\033[K";
  private static final String NO_WRAP = "\033[?7l";
  private static final String WRAP = "\033[?7h";
  private static final String UP = "\033[A";
  private static final int REFRESH_MILLIS = 200;
  private static final int MAX_COLUMNS = 100;

  private final PrintWriter err;
  private final int columns;
  private final Map<String, ProgressBar> bars = new HashMap<>();
  private final Map<String, String> lines = new LinkedHashMap<>();

  BarDisplay(PrintWriter err, int columns) {
    this.err = err;
    this.columns = Math.min(columns, MAX_COLUMNS);
  }

  @Override
  public synchronized void print(String line) {
    err.println(lines.isEmpty() ? line : ERASE_BELOW + line);
    draw();
  }

  @Override
  public synchronized void show(JobProgress job) {
    bars.computeIfAbsent(job.label(), label -> newBar(label, job.percent()))
        .setExtraMessage(job.phase() + ", " + job.pace())
        .stepTo(job.percent());
  }

  @Override
  public synchronized void remove(String label) {
    ProgressBar bar = bars.remove(label);
    if (bar != null) {
      // Closing waits for the library's thread, which may be waiting for this lock.
      var unused = CompletableFuture.runAsync(bar::close);
      lines.remove(label);
      err.print(ERASE_BELOW);
      draw();
    }
  }

  private ProgressBar newBar(String label, int percent) {
    return ProgressBar.builder()
        .setTaskName(label)
        .setInitialMax(100)
        .startsFrom(percent, Duration.ZERO)
        .setUpdateIntervalMillis(REFRESH_MILLIS)
        .continuousUpdate()
        .setRenderer(new BarRenderer())
        .setConsumer(new DelegatingProgressBarConsumer(line -> rendered(label, line), columns))
        .build();
  }

  private synchronized void rendered(String label, String line) {
    if (bars.containsKey(label)) {
      lines.put(label, line);
      draw();
    }
  }

  /** Leaves the cursor on the first bar, so that what a task prints is never drawn over. */
  private void draw() {
    if (!lines.isEmpty()) {
      String all = String.join(ERASE_REST_OF_LINE + "\n", lines.values()) + ERASE_REST_OF_LINE;
      err.print("\r" + NO_WRAP + all + WRAP + UP.repeat(lines.size() - 1) + "\r");
    }
    err.flush();
  }
}
