package io.mrspec.core.input;

import java.io.IOException;

/**
 * Thrown by a mapper that finds records running over line ends in a file that was split. The
 * launcher then submits the job again, with that file whole.
 */
public final class WholeFileNeededException extends IOException {
  private final String file;

  public WholeFileNeededException(String file) {
    super(file + " has records of several lines, so it can't be split");
    this.file = file;
  }

  /** As messages name it. */
  public String file() {
    return file;
  }
}
