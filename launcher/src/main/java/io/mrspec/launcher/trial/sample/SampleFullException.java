package io.mrspec.launcher.trial.sample;

import java.io.IOException;

/** Stops a task that has written more than a sample needs. It is no fault of the task's. */
final class SampleFullException extends IOException {
  SampleFullException() {
    super("the sample is full");
  }

  static boolean caused(Throwable failure) {
    return org.apache.commons.lang3.exception.ExceptionUtils.indexOfType(
            failure, SampleFullException.class)
        >= 0;
  }
}
