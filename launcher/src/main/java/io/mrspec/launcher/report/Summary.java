package io.mrspec.launcher.report;

import java.io.PrintWriter;
import org.apache.hadoop.mapreduce.TaskCounter;

/** The lines with which a run ends. */
public final class Summary {
  private Summary() {}

  public static void print(RunResult run, PrintWriter out) {
    for (JobResult job : run.jobs()) {
      out.println(
          job.label()
              + ": "
              + job.counter(TaskCounter.MAP_INPUT_RECORDS)
              + " records in, "
              + job.counter(TaskCounter.REDUCE_OUTPUT_RECORDS)
              + " out");
      job.counters()
          .forEach(
              (group, values) -> {
                if (!group.startsWith("org.apache.hadoop.") && !group.equals("Shuffle Errors")) {
                  values.forEach(
                      (name, value) -> out.println("  " + group + "/" + name + " " + value));
                }
              });
    }
    out.println("Result: " + run.output().toUri().getPath());
  }
}
