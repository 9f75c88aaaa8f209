package io.mrspec.launcher.cli.report;

import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** For a pipe or a log: whole lines, with one of progress now and then. */
final class PlainDisplay implements Display {
  private static final long SHORTEST_GAP = TimeUnit.SECONDS.toNanos(10);
  private static final long LONGEST_GAP = TimeUnit.MINUTES.toNanos(5);

  private final PrintWriter err;
  private final Map<String, Long> ageAtLastLine = new HashMap<>();

  PlainDisplay(PrintWriter err) {
    this.err = err;
  }

  @Override
  public void print(String line) {
    err.println(line);
    err.flush();
  }

  @Override
  public void show(JobProgress job) {
    long last = ageAtLastLine.getOrDefault(job.label(), 0L);
    // The gaps grow with the job's age, so that one of hours does not flood its log.
    if (job.age() - last >= Math.min(Math.max(SHORTEST_GAP, last / 4), LONGEST_GAP)) {
      ageAtLastLine.put(job.label(), job.age());
      print(job.label() + ": " + job.percent() + "%, " + job.phase() + ", " + job.pace());
    }
  }

  @Override
  public void remove(String label) {
    ageAtLastLine.remove(label);
  }
}
