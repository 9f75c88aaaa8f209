package io.mrspec.launcher.runtime.engine;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/**
 * The thread on which Hadoop's local runner runs a job. If it can't make the job's committer, or
 * that throws as it aborts, the thread ends and leaves the job running for ever.
 */
public final class RunnerThread {
  private final Thread thread;
  private volatile @Nullable Throwable thrown;

  /** Takes a job that has been submitted to the local runner. */
  public RunnerThread(Job job) {
    try {
      Object runner = FieldUtils.readField(job.getCluster(), "client", true);
      Map<?, ?> jobs = (Map<?, ?>) FieldUtils.readField(runner, "jobs", true);
      thread = (Thread) Objects.requireNonNull(jobs.get(JobID.downgrade(job.getJobID())));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    thread.setUncaughtExceptionHandler((dying, cause) -> thrown = cause);
  }

  public boolean hasEnded() {
    return !thread.isAlive();
  }

  /** What it has died of, if that is known. */
  public Optional<Throwable> cause() {
    return Optional.ofNullable(thrown);
  }
}
