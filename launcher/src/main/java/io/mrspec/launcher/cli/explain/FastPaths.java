package io.mrspec.launcher.cli.explain;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.runtime.engine.Tuning;
import io.mrspec.launcher.runtime.task.OldApi;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Says which of the engine's short cuts a job's classes and settings allow. */
final class FastPaths {
  private FastPaths() {}

  /** Each path's name, and what it does. */
  static Map<String, String> of(Plan plan, PlannedJob job) {
    Map<String, String> paths = new LinkedHashMap<>();
    JobConf conf = confOf(job);
    StockStages stock = plan.stockStages(job, conf);
    if (stock.lineFor(Stage.JOB).isPresent()) {
      return paths;
    }
    if (job.sources().stream().anyMatch(PlannedSource::readsBlocks)) {
      paths.put("block-reading", "the mapper takes its text in blocks");
    }
    if (job.isMapOnly() || !job.mapOutput().areKnown()) {
      return paths;
    }
    Tuning.settle(conf, stock, plan.isLocal());
    if (Tuning.usesFastCollector(conf) && Tuning.addsSums(conf)) {
      paths.put("sum-table", "sums are added in a table, in place of the combiner");
    }
    if (Tuning.usesFastCollector(conf) && Tuning.mergesAggregates(conf)) {
      paths.put("sum-table", "aggregates are kept in a table, in place of the combiner");
    }
    if (Tuning.usesFastCollector(conf) && Tuning.keptOfEachGroup(conf).isPresent()) {
      paths.put("first-rows", "rows that can't be among the first of their group are not shuffled");
    }
    if (Tuning.usesFastCollector(conf) && KeyOrder.sortOf(conf).isRadixSorted()) {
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

  /** Each stage that is left to Hadoop's own code in place of ours, and why. */
  static Map<String, String> leftToHadoop(Plan plan, PlannedJob job) {
    StockStages stock = plan.stockStages(job, confOf(job));
    if (job.sources().stream()
        .allMatch(source -> source.readsRecords() || source.inputFormat().isPresent())) {
      stock = stock.without(Stage.READING);
    }
    if (job.part(Role.OUTPUT_FORMAT)
        .filter(part -> part.type() != TextOutputFormat.class)
        .isPresent()) {
      stock = stock.without(Stage.WRITING);
    }
    Map<String, String> stages = new LinkedHashMap<>();
    stock.lines().forEach((stage, line) -> stages.put(stage.key(), line));
    return stages;
  }

  private static JobConf confOf(PlannedJob job) {
    JobConf conf = new JobConf(job.conf());
    // As many as a large input would get, since one reducer has no partitioner to stand in the way.
    conf.setNumReduceTasks(job.reducers().orElse(2));
    OldApi.OldPartitioner.install(conf);
    return conf;
  }
}
