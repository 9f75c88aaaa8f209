package io.mrspec.jobs.flow;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Printable;
import io.mrspec.core.record.Sums;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Bytes up and down. It prints as those two and their total, separated by tabs. */
public final class Flow implements Sums, Printable {
  private long up;
  private long down;

  public long up() {
    return up;
  }

  public long down() {
    return down;
  }

  public long total() {
    return Math.addExact(up, down);
  }

  @Override
  public void setSums(long up, long down) {
    this.up = up;
    this.down = down;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong(up);
    out.writeLong(down);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    up = in.readLong();
    down = in.readLong();
  }

  @Override
  public void print(Bytes line) {
    line.appendDecimal(up).append('\t').appendDecimal(down).append('\t').appendDecimal(total());
  }

  @Override
  public String toString() {
    // Unsigned, since a map task's sums may be shown before the reducer refuses their total.
    return up + "\t" + down + "\t" + Long.toUnsignedString(up + down);
  }
}
