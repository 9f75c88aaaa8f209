package io.mrspec.core.row;

/**
 * Says why a row is a bad record, and what to do. The reader adds the file, the line and the text,
 * and goes on with the next row if the run allows bad records.
 */
public final class BadRowException extends RuntimeException {
  private final String reason;
  private final boolean ambiguous;

  public BadRowException(String reason) {
    this(reason, false);
  }

  private BadRowException(String reason, boolean ambiguous) {
    // No stack trace: finding a file's layout throws many of these.
    super(reason, null, false, false);
    this.reason = reason;
    this.ambiguous = ambiguous;
  }

  /** The same refusal, of a value with two readings. Such a value speaks for its separator. */
  public BadRowException asAmbiguous() {
    return new BadRowException(reason, true);
  }

  public String reason() {
    return reason;
  }

  public boolean isAmbiguous() {
    return ambiguous;
  }
}
