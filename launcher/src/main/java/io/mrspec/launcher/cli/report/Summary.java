package io.mrspec.launcher.cli.report;

import io.mrspec.core.text.Counts;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** The lines with which a run ends. They hold no times, so that two runs can be compared. */
public final class Summary {
  private Summary() {}

  public static void print(RunResult run, PrintWriter out) {
    long listed = 0;
    for (JobTotals job : JobTotals.of(run, Secrets.NONE)) {
      lines(job).forEach(out::println);
      listed += job.badRecords();
    }
    if (run.totals().badRecords() < listed) {
      out.println(
          Counts.of(run.totals().badRecords(), "bad record")
              + " in all: a line that is read again counts once");
    }
    out.println("Result: " + Shown.line(Shown.path(run.output())));
  }

  /** The lines of one job. */
  public static List<String> of(JobResult job) {
    return lines(new JobTotals(List.of(job), ""));
  }

  private static List<String> lines(JobTotals job) {
    List<String> lines = new ArrayList<>(List.of(Shown.line(headline(job))));
    details(job).forEach(detail -> lines.add("  " + Shown.line(detail)));
    return lines;
  }

  private static String headline(JobTotals job) {
    int rounds = job.rounds().size();
    return job.name()
        + ": "
        + Counts.of(job.recordsIn(), "record")
        + " in, "
        + Counts.of(job.recordsOut())
        + " out"
        + (rounds > 1 ? " in the last of " + Counts.of(rounds, "round") : "")
        + (job.last().reused() ? " (reused)" : "");
  }

  private static List<String> details(JobTotals job) {
    List<String> details = new ArrayList<>();
    if (job.wasCombined()) {
      details.add("the combiner " + job.saving());
    }
    details.addAll(job.leftOut());
    for (var group : job.last().counters().entrySet()) {
      if (JobResult.isUsers(group.getKey())) {
        for (var counter : group.getValue().entrySet()) {
          details.add(
              group.getKey() + "/" + counter.getKey() + ": " + Counts.of(counter.getValue()));
        }
      }
    }
    return details;
  }
}
