package io.mrspec.core.row;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.text.Shown;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.counters.LimitExceededException;

/**
 * Says why a row is a bad record, and what to do. The reader adds the file, the line and the text,
 * and goes on with the next row if the run allows bad records. The {@code map} of a plain mapper,
 * of either API, may throw it too.
 */
public final class BadRowException extends RuntimeException {
  /** The setting that a job's {@code on-error} makes: {@code reject} or {@code fail}. */
  public static final String ON_ERROR = "mrspec.on-error";

  /** What the launcher's context of a mapper is. */
  public interface Taker {
    void reject(String reason) throws IOException, InterruptedException;
  }

  private static final int MAX_REASON_LENGTH = 1000;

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

  /** Whether any exception in the job's mapper makes its record a bad one. */
  public static boolean standsForErrors(Configuration conf) {
    return "reject".equals(conf.get(ON_ERROR));
  }

  /** What a mapper threw as a refusal of its record, unless that says nothing about the record. */
  public static Optional<BadRowException> standingFor(Throwable thrown) {
    if (thrown instanceof BadRowException own) {
      return Optional.of(own);
    }
    List<Throwable> causes = ExceptionUtils.getThrowableList(thrown);
    if (Thread.currentThread().isInterrupted()
        || causes.stream().anyMatch(BadRowException::endsTask)) {
      return Optional.empty();
    }
    Throwable root = causes.get(causes.size() - 1);
    String place =
        Arrays.stream(root.getStackTrace())
            .filter(frame -> frame.getModuleName() == null && frame.getFileName() != null)
            .findFirst()
            .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
            .orElse("");
    String told = thrown.toString();
    String whole = told.contains(root.toString()) ? told : told + ", caused by " + root;
    return Optional.of(new BadRowException(Shown.start(whole, MAX_REASON_LENGTH) + place));
  }

  private static boolean endsTask(Throwable cause) {
    return cause instanceof Error
        || cause instanceof InterruptedException
        || cause instanceof InterruptedIOException
        || cause instanceof BadInputException
        || cause instanceof LimitExceededException;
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
