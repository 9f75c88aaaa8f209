package io.mrspec.launcher.runtime.engine;

import java.util.Optional;
import org.apache.commons.lang3.ThreadUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.jspecify.annotations.Nullable;

/**
 * The thread on which Hadoop's local runner runs a job. If it can't make the job's committer, or
 * that throws as it aborts, the thread ends and leaves the job running for ever.
 */
public final class RunnerThread {
  private static final String CLASS = "org.apache.hadoop.mapred.LocalJobRunner$Job";

  private @Nullable Thread thread;
  private volatile @Nullable Throwable thrown;

  /** Takes a job that has been submitted to the local runner, through whichever client. */
  public RunnerThread(Job job) {
    for (Thread living : ThreadUtils.getAllThreads()) {
      if (living.getClass().getName().equals(CLASS)
          && idOf(living).compareTo(job.getJobID()) == 0) {
        thread = living;
        living.setUncaughtExceptionHandler((dying, cause) -> thrown = cause);
      }
    }
  }

  public boolean hasEnded() {
    return thread == null || !thread.isAlive();
  }

  /** Returns when it ends, or after so long. */
  public void awaitEnd(long millis) throws InterruptedException {
    if (thread != null) {
      thread.join(millis);
    }
  }

  /** What it has died of, if that is known. */
  public Optional<Throwable> cause() {
    return Optional.ofNullable(thrown);
  }

  private static JobID idOf(Thread runner) {
    try {
      return (JobID) FieldUtils.readDeclaredField(runner, "id", true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
