package io.mrspec.launcher.usercode.guard;

import java.io.IOException;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Says that a class was stopped in a sample before it could touch something outside. That is no
 * fault of the class, and whatever else the sample showed is void.
 */
public final class StoppedException extends IOException {
  private final String reason;

  StoppedException(String reason) {
    super(reason);
    this.reason = reason;
  }

  /** The stop that a failure is, was caused by, or hid when its sandbox closed. */
  public static Optional<StoppedException> in(Throwable failure) {
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      if (cause instanceof StoppedException stop) {
        return Optional.of(stop);
      }
      for (Throwable hidden : cause.getSuppressed()) {
        if (hidden instanceof StoppedException stop) {
          return Optional.of(stop);
        }
      }
    }
    return Optional.empty();
  }

  /** Such as {@code a.B would have started a process}. Its first line quotes no record. */
  public String reason() {
    return reason;
  }
}
