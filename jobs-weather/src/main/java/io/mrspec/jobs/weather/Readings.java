package io.mrspec.jobs.weather;

import io.mrspec.core.row.Tuple;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.io.WritableUtils;

/** The exact sum of some temperatures, and their count. */
public final class Readings extends Tuple {
  /** Sequence files from 0.1.0 have a count here, then the sum in three parts. */
  private static final int CELLS_FOLLOW = -1;

  @Override
  public void write(DataOutput out) throws IOException {
    WritableUtils.writeVLong(out, CELLS_FOLLOW);
    super.write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    long count = WritableUtils.readVLong(in);
    if (count == CELLS_FOLLOW) {
      super.readFields(in);
    } else {
      BigDecimal sum =
          BigDecimal.valueOf(WritableUtils.readVLong(in), 9)
              .add(BigDecimal.valueOf(WritableUtils.readVLong(in), 18));
      set(in.readBoolean() ? sum.add(new BigDecimal(in.readUTF())) : sum, count);
    }
  }
}
