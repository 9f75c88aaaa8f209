package io.mrspec.jobs.flow;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Tuple;

/** Bytes up and down. It prints as those two and their total, separated by tabs. */
public final class Flow extends Tuple {
  /** Throws an {@link ArithmeticException} if it is past the limit of a {@code long}. */
  public long total() {
    return Math.addExact(whole(0), whole(1));
  }

  @Override
  public void print(Bytes line) {
    super.print(line);
    try {
      line.append('\t').appendDecimal(total());
    } catch (ArithmeticException e) {
      // A map task's sums may be shown before the reducer refuses their total.
      line.append("too many");
    }
  }
}
