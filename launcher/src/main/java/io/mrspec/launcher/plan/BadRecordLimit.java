package io.mrspec.launcher.plan;

import io.mrspec.core.spec.SpecException;
import java.math.BigDecimal;

/** How many bad records a run may set aside. */
public sealed interface BadRecordLimit {
  BadRecordLimit NONE = new Count(0);

  /** The most that are allowed if the input has so many records. */
  long among(long inputRecords);

  /** The most that can be allowed, before the input has been counted. */
  long atMost();

  /**
   * Reads a number such as {@code 10}, or a share such as {@code 0.1%}.
   *
   * @throws SpecException if it is neither
   */
  static BadRecordLimit parse(String typed) {
    String text = typed.strip();
    if (text.matches("(\\d{1,3}(\\.\\d{1,20})?|\\.\\d{1,20}) ?%")) {
      BigDecimal percent = new BigDecimal(text.replace("%", "").strip());
      if (percent.doubleValue() <= 100) {
        return percent.signum() == 0 ? NONE : new Share(percent);
      }
    }
    try {
      return new Count(Long.parseLong(text));
    } catch (NumberFormatException e) {
      throw new SpecException(
          "--max-bad-records takes a whole number, or a share of up to 100% such as 0.1%, not '"
              + typed
              + "'");
    }
  }

  /** A number, whatever the input. */
  record Count(long atMost) implements BadRecordLimit {
    public Count {
      if (atMost < 0) {
        throw new SpecException("--max-bad-records can't be negative");
      }
    }

    @Override
    public long among(long inputRecords) {
      return atMost;
    }
  }

  /** A share of the input's records, rounded down. */
  record Share(BigDecimal percent) implements BadRecordLimit {
    @Override
    public long among(long inputRecords) {
      return percent.multiply(BigDecimal.valueOf(inputRecords)).movePointLeft(2).longValue();
    }

    @Override
    public long atMost() {
      return Long.MAX_VALUE;
    }
  }
}
