package io.mrspec.launcher.trial.check;

import io.mrspec.core.parts.AggregatedRows;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.row.JobSchema;
import io.mrspec.core.row.RowCombiner;
import io.mrspec.launcher.plan.PlannedJob;
import java.util.Map;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** The combiners that are known to change nothing for a reducer, whatever the mapper writes. */
final class SoundPairs {
  private static final Map<Class<?>, Class<?>> REDUCER_OF_COMBINER =
      Map.of(
          IntSumReducer.class, IntSumReducer.class,
          LongSumReducer.class, LongSumReducer.class,
          org.apache.hadoop.mapred.lib.LongSumReducer.class,
              org.apache.hadoop.mapred.lib.LongSumReducer.class,
          RowCombiner.class, AggregatedRows.class);

  private SoundPairs() {}

  static boolean isIn(PlannedJob job) {
    Class<?> combiner = job.typeOf(Role.COMBINER);
    return REDUCER_OF_COMBINER.get(combiner) == job.typeOf(Role.REDUCER)
        && (combiner != RowCombiner.class || !JobSchema.hasPluginAggregate(job.conf()));
  }
}
