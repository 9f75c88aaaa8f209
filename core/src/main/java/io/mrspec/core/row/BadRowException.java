package io.mrspec.core.row;

import java.io.IOException;
import org.apache.hadoop.mapreduce.MapContext;

/**
 * Says why a row is a bad record, and what to do. The reader adds the file, the line and the text,
 * and goes on with the next row if the run allows bad records. The {@code map} of a plain mapper,
 * of either API, may throw it too.
 */
public final class BadRowException extends RuntimeException {
  /** What the launcher's context of a mapper is. */
  public interface Taker {
    void reject(String reason) throws IOException, InterruptedException;
  }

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

  /**
   * For a mapper with its own {@code run}: sets the current record aside, or throws if it can't.
   */
  public void rejectIn(MapContext<?, ?, ?, ?> context) throws IOException, InterruptedException {
    if (!(context instanceof Taker taker)) {
      throw this;
    }
    taker.reject(reason);
  }

  public String reason() {
    return reason;
  }

  public boolean isAmbiguous() {
    return ambiguous;
  }
}
