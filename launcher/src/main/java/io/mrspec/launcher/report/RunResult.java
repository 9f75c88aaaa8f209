package io.mrspec.launcher.report;

import java.util.List;
import java.util.NoSuchElementException;
import org.apache.hadoop.fs.Path;

/**
 * A run that succeeded.
 *
 * @param jobs in the plan's order, with an entry for each round
 * @param warnings about the spec and its classes
 * @param notes about the input, such as header lines that were skipped
 * @param rejected the file that holds the bad records, if any were set aside
 */
public record RunResult(
    String pipeline,
    List<JobResult> jobs,
    List<String> warnings,
    List<String> notes,
    Path output,
    Path rejected,
    RunTotals totals) {
  public RunResult {
    jobs = List.copyOf(jobs);
    warnings = List.copyOf(warnings);
    notes = List.copyOf(notes);
  }

  /** The named job, or its last round. */
  public JobResult job(String name) {
    return jobs.stream()
        .filter(job -> job.name().equals(name))
        .reduce((earlier, later) -> later)
        .orElseThrow(() -> new NoSuchElementException("no job is named '" + name + "'"));
  }
}
