package io.mrspec.launcher.run;

import org.jspecify.annotations.Nullable;

/** A job or a record failed, and nothing was published. The message says why, and what to do. */
public final class RunFailedException extends RuntimeException {
  public RunFailedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
