package io.mrspec.core.input;

import java.io.IOException;

/**
 * Thrown by a mapper that finds records running over line ends in a file that was split. The
 * launcher then submits the job again, with every file whole.
 */
public final class WholeFileNeededException extends IOException {
  public WholeFileNeededException(String file) {
    super(file + " has records of several lines, so it can't be split");
  }
}
