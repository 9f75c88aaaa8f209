package io.mrspec.core.table;

/**
 * Says why a row can't be read, and what to do. The reader adds the file, the line and the text.
 */
public final class BadRowException extends Exception {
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
