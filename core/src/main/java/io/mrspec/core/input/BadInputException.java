package io.mrspec.core.input;

import java.io.IOException;

/** Input that can't be read. Its message is complete: where, why, and what to do. */
public final class BadInputException extends IOException {
  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
