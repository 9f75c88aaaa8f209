package io.mrspec.launcher.check;

import io.mrspec.core.spec.Problems;
import io.mrspec.core.text.Counts;
import java.util.ArrayList;
import java.util.List;

/**
 * What the checks found.
 *
 * @param findings at most one error for each job, since its other laws count on that one
 * @param otherWarnings those of the plan, and of laws that could not be tried
 * @param notes for each job, what it was tried on or why it was not
 * @param isComplete every law was tried on every job
 */
public record CheckResult(
    List<Finding> findings, List<String> otherWarnings, List<String> notes, boolean isComplete) {
  public CheckResult {
    findings = List.copyOf(findings);
    otherWarnings = List.copyOf(otherWarnings);
    notes = List.copyOf(notes);
  }

  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(otherWarnings);
    for (Finding finding : findings) {
      if (!finding.isError()) {
        warnings.add(finding.toString());
      }
    }
    return warnings;
  }

  /** The verdict in a line, where there is no error. */
  public String summary() {
    int warnings = warnings().size();
    if (isComplete && warnings == 0) {
      return "No fault found.";
    }
    return (isComplete ? "No error" : "No error in what could be tried")
        + (warnings == 0 ? "." : ", but " + Counts.of(warnings, "warning") + ".");
  }

  /**
   * Returns this result, if a run would go ahead.
   *
   * @throws SpecException with every error, if there is one
   */
  public CheckResult requirePassed() {
    Problems errors = new Problems();
    for (Finding finding : findings) {
      if (finding.isError()) {
        errors.add(
            finding.problem().at(),
            finding.problem().message()
                + "\n  If it is meant, give the job 'checks: {skip: ["
                + finding.law()
                + "]}'.");
      }
    }
    errors.throwIfAny();
    return this;
  }
}
