package io.mrspec.launcher.explain;

import io.mrspec.launcher.engine.KeyOrder;
import io.mrspec.launcher.engine.Tuning;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.task.OldApi;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.mapred.JobConf;

/** Says which of the engine's short cuts a job's classes and settings allow. */
final class FastPaths {
  private FastPaths() {}

  /** Each path's name, and what it does. */
  static Map<String, String> of(Plan plan, PlannedJob job) {
    Map<String, String> paths = new LinkedHashMap<>();
    if (job.sources().stream().anyMatch(PlannedSource::readsBlocks)) {
      paths.put("block-reading", "the mapper takes its text in blocks");
    }
    if (job.isMapOnly() || !job.mapOutput().areKnown()) {
      return paths;
    }
    JobConf conf = new JobConf(job.conf());
    // As many as a large input would get, since one reducer has no partitioner to stand in the way.
    conf.setNumReduceTasks(job.reducers().orElse(2));
    OldApi.OldPartitioner.install(conf);
    Tuning.settle(conf, plan.isLocal());
    if (Tuning.usesFastCollector(conf) && Tuning.addsSums(conf)) {
      paths.put("sum-table", "sums are added in a table, in place of the combiner");
    }
    if (Tuning.usesFastCollector(conf) && KeyOrder.sortOf(conf).hasSortBytes()) {
      paths.put("radix-sort", "keys are sorted by their bytes, with no comparator");
    }
    if (Tuning.shufflesInPlace(conf)) {
      paths.put("in-place-shuffle", "reducers read the map output where it lies");
    }
    if (job.usesRanges() && job.reducers().orElse(2) > 1) {
      paths.put("key-ranges", "each reducer takes a range of keys, found from a sample");
    }
    return paths;
  }
}
