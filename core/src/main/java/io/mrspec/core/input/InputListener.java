package io.mrspec.core.input;

import java.io.IOException;

/** Hears what a reader meets besides good records. The launcher gives one to each task. */
public interface InputListener {
  /** Fails at the first bad record, and hears nothing else. */
  InputListener STRICT = new InputListener() {};

  /** Sets a record aside, or throws if no more may be. */
  default void reject(BadRecord record) throws IOException {
    throw record.toException();
  }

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
