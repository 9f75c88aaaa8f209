package io.mrspec.jobs.flow;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Tuple;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Bytes up and down. It prints as those two and their total, separated by tabs. */
public final class Flow extends Tuple {
  /** Sequence files from 0.1.0 have two longs in place of this and the cells. */
  private static final long CELLS_FOLLOW = Long.MIN_VALUE;

  /** Throws an {@link ArithmeticException} if it is past the limit of a {@code long}. */
  public long total() {
    return Math.addExact(whole(0), whole(1));
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong(CELLS_FOLLOW);
    super.write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    long first = in.readLong();
    if (first == CELLS_FOLLOW) {
      super.readFields(in);
    } else {
      set(first, in.readLong());
    }
  }

  @Override
  public void print(Bytes line) {
    try {
      long up = whole(0);
      long down = whole(1);
      long total = Math.addExact(up, down);
      line.appendDecimal(up).append('\t').appendDecimal(down).append('\t').appendDecimal(total);
    } catch (ArithmeticException e) {
      // A map task's sums may be shown before the reducer refuses their total.
      super.print(line);
      line.append("\ttoo many");
    }
  }
}
