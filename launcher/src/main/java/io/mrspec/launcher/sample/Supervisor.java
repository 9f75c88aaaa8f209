package io.mrspec.launcher.sample;

import io.mrspec.launcher.job.PreparedJob;
import io.mrspec.launcher.job.Scratch;
import io.mrspec.launcher.task.TaskFailure;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the user's code on a thread that can be given up, since it may never return. Once it has
 * been given up, that thread holds no side file's name and gets no further sandbox.
 */
public final class Supervisor {
  /** Work that opens its sandboxes through the supervisor. */
  public interface Work {
    void run() throws IOException, InterruptedException;
  }

  private static final int POLL_MILLIS = 20;

  /** How much longer the clock may run, for a thread that a busy machine keeps from its work. */
  private static final int BUSY_FACTOR = 6;

  private final Scratch scratch;
  private volatile long allowedNanos;
  private @Nullable Sandbox current;
  private boolean isGivenUp;

  public Supervisor(Scratch scratch, Duration allowed) {
    this.scratch = scratch;
    this.allowedNanos = allowed.toNanos();
  }

  /** Whether the work ended in time. What it prints is not shown. */
  public boolean finishes(Work work) throws IOException, InterruptedException {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              Silence.begin();
              try {
                work.run();
                return true;
              } finally {
                Silence.end();
              }
            });
    Thread thread = new Thread(task, "mrspec-sample");
    thread.setDaemon(true);
    thread.start();
    try {
      await(thread);
      return task.isDone() && task.get();
    } catch (ExecutionException e) {
      throw TaskFailure.of(Objects.requireNonNullElse(e.getCause(), e), "taking a sample", "");
    } finally {
      giveUp(thread);
    }
  }

  /** Raises the time allowed, for work that has found something worth waiting for. */
  public void allow(Duration time) {
    allowedNanos = Math.max(allowedNanos, time.toNanos());
  }

  Scratch scratch() {
    return scratch;
  }

  Sandbox open(PreparedJob job) throws IOException, InterruptedException {
    admit(null);
    Sandbox sandbox = new Sandbox(job, scratch);
    admit(sandbox);
    return sandbox;
  }

  private synchronized void admit(@Nullable Sandbox sandbox)
      throws IOException, InterruptedException {
    if (isGivenUp) {
      if (sandbox != null) {
        sandbox.close();
      }
      throw new InterruptedException();
    }
    current = sandbox;
  }

  /**
   * Counts the time in which the thread computes or sleeps, not that in which it waits its turn.
   */
  private void await(Thread thread) throws InterruptedException {
    long start = System.nanoTime();
    long asleep = 0;
    for (thread.join(POLL_MILLIS); thread.isAlive(); thread.join(POLL_MILLIS)) {
      asleep +=
          thread.getState() == Thread.State.RUNNABLE
              ? 0
              : TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS);
      long elapsed = System.nanoTime() - start;
      long allowed = allowedNanos;
      if (elapsed > allowed
          && (elapsed > BUSY_FACTOR * allowed
              || asleep + ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId())
                  > allowed)) {
        return;
      }
    }
  }

  private synchronized void giveUp(Thread thread) throws IOException {
    isGivenUp = true;
    thread.interrupt();
    if (current != null) {
      current.releaseSideFiles();
    }
  }
}
