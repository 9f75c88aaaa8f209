package io.mrspec.jobs.flow;

import io.mrspec.core.record.Stateless;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Puts each phone's total in front of it, so that the shuffle ranks the phones. */
public final class RankMapper extends Mapper<Text, Flow, RankedPhone, Flow> implements Stateless {
  private final RankedPhone ranked = new RankedPhone();

  @Override
  protected void map(Text phone, Flow flow, Context context)
      throws IOException, InterruptedException {
    ranked.set(phone, flow.total());
    context.write(ranked, flow);
  }
}
