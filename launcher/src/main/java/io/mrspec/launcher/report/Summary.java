package io.mrspec.launcher.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** The lines with which a run ends. */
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
    return job.name()
        + ": "
        + Figures.count(job.recordsIn(), "record")
        + " in, "
        + Figures.count(job.recordsOut())
        + " out"
        + (job.rounds().size() > 1 ? " in the last round" : "")
        + " ("
        + job.timing()
        + ")";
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
              group.getKey() + "/" + counter.getKey() + ": " + Figures.count(counter.getValue()));
        }
      }
    }
    return details;
  }
}
