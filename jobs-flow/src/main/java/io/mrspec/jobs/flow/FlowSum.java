package io.mrspec.jobs.flow;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.row.RowCombiner;
import io.mrspec.core.row.Schema;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.JobContext;

/** Adds up the flows of each phone, as a reducer or a combiner. */
public final class FlowSum extends RowCombiner<Text, Flow> {
  @Override
  protected Schema schema(JobContext job) {
    return FlowMapper.SCHEMA;
  }

  @Override
  protected void check(Text phone, Flow sum) throws BadInputException {
    try {
      sum.total();
    } catch (ArithmeticException e) {
      throw new BadInputException(
          "the bytes of phone "
              + phone
              + " add up to more than the limit of "
              + Long.MAX_VALUE
              + "; check that -p up= and -p down= name columns of bytes");
    }
  }
}
