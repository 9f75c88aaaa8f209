package io.mrspec.launcher.submit;

import io.mrspec.core.input.BadInputException;
import io.mrspec.launcher.runtime.engine.RunnerThread;
import io.mrspec.launcher.runtime.task.HostedInputFormat;
import io.mrspec.launcher.runtime.task.LocalTasks;
import io.mrspec.launcher.runtime.task.TaskSplit;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.counters.LimitExceededException;
import org.apache.hadoop.util.Daemon;

/** Follows a submitted job to its end, and finds out why if it fails. */
final class RunningJob {
  private static final int LOCAL_POLL_MILLIS = 2;
  private static final int LOCAL_PROGRESS_MILLIS = 50;
  private static final int CLUSTER_POLL_MILLIS = 250;
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);

  private final Job job;
  private final Optional<LocalTasks> localTasks;
  private final Optional<RunnerThread> runner;
  private final Map<String, Map<String, Long>> counters = new HashMap<>();

  RunningJob(Job job, Optional<LocalTasks> localTasks) {
    this.job = job;
    this.localTasks = localTasks;
    runner = localTasks.map(tasks -> new RunnerThread(job));
  }

  /** Hadoop would give the master longer to end the job than a stopped launcher lives. */
  static void limitTimeToKill(Configuration conf) {
    conf.setLong(MRJobConfig.MR_AM_HARD_KILL_TIMEOUT_MS, TIME_TO_STOP.toMillis());
  }

  /** Finishes even if this thread is interrupted: a job that is half submitted can't be killed. */
  static void submitToCluster(Job job, List<TaskSplit> splits) throws TaskFailure {
    CompletableFuture<Job> submitted = new CompletableFuture<>();
    Runnable submit =
        () -> {
          try {
            HostedInputFormat.submit(job, splits);
            submitted.complete(job);
          } catch (Throwable thrown) {
            submitted.completeExceptionally(thrown);
          }
        };
    new Daemon(submit).start();
    try {
      submitted.join();
    } catch (CompletionException e) {
      throw TaskFailure.of(e, "submitting it", "");
    }
  }

  String id() {
    return job.getJobID().toString();
  }

  Map<String, Map<String, Long>> counters() {
    return counters;
  }

  /** Returns once the job has succeeded. However else this ends, the job is killed. */
  RunningJob await(String label, long inputBytes, JobListener listener)
      throws IOException, InterruptedException {
    JobStatus status = null;
    try {
      listener.started(
          label,
          id(),
          inputBytes,
          localTasks.isPresent() ? Optional.empty() : Optional.of(job.getTrackingURL()));
      status = job.getStatus();
      while (!status.isJobComplete()) {
        Optional<TaskFailure> failure = localTasks.flatMap(LocalTasks::firstFailure);
        if (failure.isPresent()) {
          throw failure.get();
        }
        listener.progress(label, status.getMapProgress(), status.getReduceProgress());
        if (runner.isPresent()) {
          runner.get().awaitEnd(LOCAL_PROGRESS_MILLIS);
        } else {
          Thread.sleep(CLUSTER_POLL_MILLIS);
        }
        // Asked first, since the thread sets the status before it ends.
        boolean isAbandoned = isAbandoned();
        status = job.getStatus();
        if (isAbandoned) {
          break;
        }
      }
      if (status.getState() != JobStatus.State.SUCCEEDED) {
        throw localTasks.isPresent()
            ? localFailure(localTasks.get())
            : ClusterFailure.of(job, status);
      }
      readCounters();
      return this;
    } catch (IOException e) {
      throw TaskFailure.of(e, "following it", "");
    } finally {
      if (status == null || !status.isJobComplete()) {
        kill();
      }
    }
  }

  private boolean isAbandoned() {
    return runner.filter(RunnerThread::hasEnded).isPresent();
  }

  private void readCounters() throws IOException {
    try {
      for (CounterGroup group : Objects.requireNonNullElseGet(job.getCounters(), Counters::new)) {
        Map<String, Long> values =
            counters.computeIfAbsent(group.getName(), name -> new HashMap<>());
        group.forEach(counter -> values.put(counter.getName(), counter.getValue()));
      }
    } catch (LimitExceededException e) {
      throw TaskFailure.of(e, "adding up its counters", "");
    }
    if (counters.isEmpty() && localTasks.isEmpty()) {
      throw new BadInputException(
          "the job ended, but its counters are gone; check that the history server runs, at mapreduce.jobhistory.address");
    }
  }

  private void kill() throws IOException, InterruptedException {
    Thread.interrupted();
    job.killJob();
    // The local runner does not wait for its tasks, which would go on writing.
    long deadline = System.nanoTime() + TIME_TO_STOP.toNanos();
    while (localTasks.isPresent()
        && (localTasks.get().anyRunning() || !(isAbandoned() || job.isComplete()))
        && System.nanoTime() < deadline) {
      Thread.sleep(LOCAL_POLL_MILLIS);
    }
  }

  private TaskFailure localFailure(LocalTasks tasks) throws InterruptedException {
    // The runner logs the cause just after it marks the job as failed.
    long deadline = System.nanoTime() + TIME_TO_STOP.toNanos();
    while (System.nanoTime() < deadline) {
      Optional<TaskFailure> failure =
          tasks
              .firstFailure()
              .or(() -> tasks.loggedFailure(id()))
              .or(
                  () ->
                      runner
                          .flatMap(RunnerThread::cause)
                          .map(cause -> TaskFailure.of(cause, "Hadoop's runner", "")));
      if (failure.isPresent()) {
        return failure.get();
      }
      Thread.sleep(LOCAL_POLL_MILLIS);
    }
    return TaskFailure.inDiagnostics("Hadoop gave no reason; --verbose shows its log");
  }
}
