package io.mrspec.launcher.cli.report;

import io.mrspec.core.text.Counts;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.report.RunResult;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** The lines with which a run ends. They hold no times, so that two runs can be compared. */
public final class Summary {
  private Summary() {}

  public static void print(RunResult run, PrintWriter out) {
    for (JobTotals job : JobTotals.of(run)) {
      out.println(Shown.line(headline(job)));
      for (String detail : details(job)) {
        out.println("  " + Shown.line(detail));
      }
    }
    out.println("Result: " + Shown.line(Shown.path(run.output())));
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
      if (JobTotals.isUsers(group.getKey())) {
        for (var counter : group.getValue().entrySet()) {
          details.add(
              group.getKey() + "/" + counter.getKey() + ": " + Counts.of(counter.getValue()));
        }
      }
    }
    return details;
  }
}
