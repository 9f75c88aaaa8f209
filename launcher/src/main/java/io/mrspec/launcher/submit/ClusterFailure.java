package io.mrspec.launcher.submit;

import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;

/** Finds out why a job has failed on a cluster, which keeps only the text of what tasks threw. */
final class ClusterFailure {
  private static final int EVENTS_AT_ONCE = 100;

  private ClusterFailure() {}

  static TaskFailure of(Job job, JobStatus status) throws IOException, InterruptedException {
    // The task that failed most often is the one that ended the job.
    List<TaskAttemptID> attempts =
        failedAttempts(job).values().stream()
            .max(Comparator.comparing(List::size))
            .orElse(List.of());
    String diagnostics =
        attempts.isEmpty() || status.getState() == JobStatus.State.KILLED
            ? ""
            : String.join("\n", job.getTaskDiagnostics(attempts.get(attempts.size() - 1)));
    return TaskFailure.inDiagnostics(
        diagnostics.isBlank()
            ? "it ended as " + status.getState() + ": " + status.getFailureInfo()
            : diagnostics);
  }

  /** By their task, in the order in which they ended. */
  private static Map<String, List<TaskAttemptID>> failedAttempts(Job job)
      throws IOException, InterruptedException {
    Map<String, List<TaskAttemptID>> failed = new TreeMap<>();
    TaskCompletionEvent[] events = job.getTaskCompletionEvents(0, EVENTS_AT_ONCE);
    for (int from = events.length; events.length > 0; from += events.length) {
      for (TaskCompletionEvent event : events) {
        if (event.getStatus() == TaskCompletionEvent.Status.FAILED
            || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
          TaskAttemptID attempt = event.getTaskAttemptId();
          failed
              .computeIfAbsent(attempt.getTaskID().toString(), task -> new ArrayList<>())
              .add(attempt);
        }
      }
      events = job.getTaskCompletionEvents(from, EVENTS_AT_ONCE);
    }
    return failed;
  }
}
