package io.mrspec.jobs.flow;

import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Plugin;
import java.util.List;

/** Totals of mobile data use, by phone, by prefix and by rank. */
public final class FlowPlugin implements Plugin {
  @Override
  public List<Part> parts() {
    return List.of(
        Part.of(
                "flows",
                FlowMapper.class,
                "Each row of a table, as a phone with its bytes up and down")
            .withOptions(FlowMapper.Settings.class),
        Part.of("flow-sum", FlowSum.class, "Adds up each phone's bytes up and down"),
        Part.of(
                "by-prefix",
                PrefixPartitioner.class,
                "A file for each prefix of a phone, and one for the rest")
            .withOptions(PrefixPartitioner.Settings.class),
        Part.of(
            "rank-by-total",
            RankMapper.class,
            "Keys each phone's flow by its total, largest first, then by phone"));
  }

  @Override
  public List<Part> functions() {
    return List.of(
        Part.of(
            "phone",
            PhoneFunction.class,
            "A phone's digits, without spaces, dashes, brackets or China's code"));
  }

  @Override
  public List<String> pipelines() {
    return List.of("flow-totals", "flow-by-prefix", "flow-ranked");
  }
}
