package io.mrspec.core.input;

import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** Hears what a reader meets besides good records. The launcher gives one to each task. */
public interface InputListener {
  /** Fails at the first bad record, and hears nothing else. */
  InputListener STRICT = new InputListener() {};

  /** For text that another reader reports on. */
  InputListener DEAF =
      new InputListener() {
        @Override
        public void reject(BadRecord record) {}

        @Override
        public boolean wantsLines() {
          return false;
        }
      };

  /** Sets a record aside, or throws if no more may be. */
  default void reject(BadRecord record) throws IOException {
    throw record.toException();
  }

  /**
   * Sets aside a record whose line counts from a later split's first, if it can learn the lines
   * before that in time. If not it returns false, and the file is read up to there for {@link
   * #reject}.
   */
  default boolean rejectInSplit(BadRecord record, Path file, long splitStart) throws IOException {
    return false;
  }

  /** Hears how many line ends the bytes {@code [start, end)} of a file that was split have held. */
  default void splitEnded(Path file, long start, long end, long lineEnds) {}

  /** Tells the user something that they must see, such as which lines were skipped. */
  default void note(String message) {}

  /** Fails the job with this message, unless it finds a record or a missing value elsewhere. */
  default void failIfNoRecords(String message) {}

  /** False for a sample, which must not read a file up to a late split only to number a line. */
  default boolean wantsLines() {
    return true;
  }

  /** Counts values that were left out because they are missing. */
  default void countMissing(long count) {}
}
