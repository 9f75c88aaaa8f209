package io.mrspec.launcher.trial.sample;

import io.mrspec.launcher.prepare.PreparedJob;
import io.mrspec.launcher.submit.Scratch;
import io.mrspec.launcher.usercode.TaskFailure;
import io.mrspec.launcher.usercode.guard.StoppedException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the user's code on a thread that can be given up, since it may never return. Once it has
 * been given up, that thread holds no side file's name and gets no further sandbox.
 *
 * <p>Its time is that in which the thread computes or sleeps, not that in which it waits for a
 * core, so a busy machine gets as much work done as an idle one.
 */
public final class Supervisor {
  /** Work that opens its sandboxes through the supervisor. */
  public interface Work {
    void run() throws IOException, InterruptedException;
  }

  private static final int POLL_MILLIS = 20;

  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS);

  /** Most samples end sooner, and are spared the start of Java's management classes. */
  private static final int POLLS_BEFORE_COUNTING = 20;

  /**
   * A thread that stands in a system call looks like one that has no core, so both count little.
   */
  private static final int STALLED_FRACTION = 16;

  /** How long a thread that was given up has to let go of its records. */
  private static final int MILLIS_TO_END = 1000;

  private final Scratch scratch;
  private volatile long allowedNanos;
  private volatile long spentNanos;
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
      Optional<StoppedException> stop = StoppedException.in(e);
      throw stop.isPresent()
          ? stop.get()
          : TaskFailure.of(Objects.requireNonNullElse(e.getCause(), e), "taking a sample", "");
    } finally {
      giveUp(thread);
      thread.join(MILLIS_TO_END);
    }
  }

  /** Raises the time allowed, for work that has found something worth waiting for. */
  public void allow(Duration time) {
    allowedNanos = Math.max(allowedNanos, time.toNanos());
  }

  /** Whether over half of the time allowed is left. */
  public boolean hasTimeToSpare() {
    return 2 * spentNanos < allowedNanos;
  }

  long nanosSpent() {
    return spentNanos;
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

  private void await(Thread thread) throws InterruptedException {
    long idle = 0;
    long computed = 0;
    thread.join(POLLS_BEFORE_COUNTING * POLL_MILLIS);
    while (thread.isAlive() && spentNanos <= allowedNanos) {
      long before = computed;
      computed =
          Math.max(before, ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()));
      if (computed == before || thread.getState() != Thread.State.RUNNABLE) {
        idle +=
            thread.getState() == Thread.State.RUNNABLE ? POLL_NANOS / STALLED_FRACTION : POLL_NANOS;
      }
      spentNanos = computed + idle;
      thread.join(POLL_MILLIS);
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
