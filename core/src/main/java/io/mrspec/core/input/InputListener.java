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

  /** Counts values that were left out because they are missing. */
  default void countMissing(long count) {}
}
