package io.mrspec.launcher.run.output;

import java.io.IOException;

/** Cleans up after a signal: on an interrupted thread, every call to a file system would fail. */
public final class Uninterrupted {
  private Uninterrupted() {}

  /** What must be done all the same. */
  public interface Step<E extends Exception> {
    void take() throws IOException, E;
  }

  /** Takes the step, and leaves the thread interrupted if it was. */
  public static <E extends Exception> void take(Step<E> step) throws IOException, E {
    boolean interrupted = Thread.interrupted();
    try {
      step.take();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
