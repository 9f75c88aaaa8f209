package io.mrspec.jobs.flow;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.record.AddsSums;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Adds up the flows of each phone, as a reducer or a combiner. */
public final class FlowSum extends Reducer<Text, Flow, Text, Flow> implements AddsSums {
  private final Flow sum = new Flow();

  @Override
  protected void reduce(Text phone, Iterable<Flow> flows, Context context)
      throws IOException, InterruptedException {
    long up = 0;
    long down = 0;
    for (Flow flow : flows) {
      up += flow.up();
      down += flow.down();
      // Bytes are never negative, so a sum that is has wrapped.
      if ((up | down | (up + down)) < 0) {
        throw new BadInputException(
            "the bytes of phone "
                + phone
                + " add up to more than the limit of "
                + Long.MAX_VALUE
                + "; check that -p up= and -p down= name columns of bytes");
      }
    }
    sum.setSums(up, down);
    context.write(phone, sum);
  }
}
