package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.parts.KeyGrouping;
import io.mrspec.core.parts.KeyPartitioner;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.record.AddsSums;
import io.mrspec.core.record.FixedPartitions;
import io.mrspec.core.record.KeepsFirst;
import io.mrspec.core.record.RangePartitioner;
import io.mrspec.core.row.RowCombiner;
import io.mrspec.core.row.Tuple;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.usercode.UserClassLoader;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Decides which fast paths a job can take, and how much memory its tasks have. */
public final class Tuning {
  /** A task's memory in bytes, for budgets finer than {@code mapreduce.task.io.sort.mb} can say. */
  public static final String BUDGET_BYTES = "mrspec.task.budget.bytes";

  /** Each map keeps a file open for each of them. */
  public static final int MAX_REDUCERS_IN_TURNS = 32;

  /** Larger spills sort more slowly than the merge gains from having fewer. */
  static final long MAX_SORT_BYTES = 48 << 20;

  private static final String IN_PLACE = "mrspec.shuffle.in-place";
  private static final long MAX_BUDGET = 1L << 30;

  private Tuning() {}

  /** Records the stages that are left to Hadoop, and names our classes for the others. */
  public static void settle(JobConf conf, StockStages stock, boolean local) {
    stock.recordIn(conf);
    boolean sorts = stock.lineFor(Stage.SORTING).isEmpty();
    boolean shuffles = stock.lineFor(Stage.SHUFFLE).isEmpty();
    if (sorts) {
      conf.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, FastCollector.class.getName());
    }
    if (shuffles) {
      conf.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, FastShuffle.class.getName());
    }
    conf.setBoolean(IN_PLACE, local && sorts && shuffles);
  }

  public static boolean usesFastCollector(Configuration conf) {
    return FastCollector.class
        .getName()
        .equals(conf.get(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR));
  }

  /** Whether reducers read the maps' spills where they lie, with no merge or copy between. */
  public static boolean shufflesInPlace(Configuration conf) {
    return conf.getBoolean(IN_PLACE, false);
  }

  /** Whether some local reducers wait for others to end, and are few enough to have a file each. */
  static boolean reducesInTurns(Configuration conf) {
    int reducers = conf.getInt(MRJobConfig.NUM_REDUCES, 1);
    return shufflesInPlace(conf)
        && reducers > localReducers(conf)
        && reducers <= MAX_REDUCERS_IN_TURNS;
  }

  /** Whether a core is free while the job's reducers run. */
  static boolean reducerHasSpareCore(JobConf conf) {
    return 2 * Math.min(conf.getNumReduceTasks(), localReducers(conf))
        <= Runtime.getRuntime().availableProcessors();
  }

  /** What a spill calls must share no static field with the mapper, which then runs meanwhile. */
  static boolean spillsOnSecondThread(JobConf conf) {
    return mapHasSpareCore(conf)
        && UserClassLoader.keepNoState(
            conf,
            List.of(
                conf.getMapOutputKeyClass(),
                conf.getMapOutputValueClass(),
                PartKeys.uninitialized(conf, Role.SORT),
                PartKeys.uninitialized(conf, Role.COMBINER),
                conf.getClass(MRJobConfig.COMBINER_GROUP_COMPARATOR_CLASS, Object.class)));
  }

  /** Whether a core is free while this map task runs: it is one of the last few of a local job. */
  private static boolean mapHasSpareCore(JobConf conf) {
    int atOnce = conf.getInt(LocalJobRunner.LOCAL_MAX_MAPS, 1);
    int inFullRounds = conf.getNumMapTasks() - conf.getNumMapTasks() % Math.max(1, atOnce);
    return shufflesInPlace(conf) && conf.getInt(MRJobConfig.TASK_PARTITION, -1) >= inFullRounds;
  }

  private static int localReducers(Configuration conf) {
    return conf.getInt(LocalJobRunner.LOCAL_MAX_REDUCES, 1);
  }

  /** Whether the combiner's sums can be made in a table, as records are written. */
  public static boolean addsSums(JobConf conf) {
    Class<?> combiner = combinerOf(conf);
    return combiner != null
        && combinesByKeyAlone(conf)
        && conf.getMapOutputKeyClass() == Text.class
        && (combiner == IntSumReducer.class
            || combiner == LongSumReducer.class
            || isMarked(combiner, AddsSums.class));
  }

  /** The same for a row mapper's aggregates. */
  public static boolean mergesAggregates(JobConf conf) {
    Class<?> combiner = combinerOf(conf);
    return combiner != null
        && combinesByKeyAlone(conf)
        && RowCombiner.class.isAssignableFrom(combiner);
  }

  /** How many rows of each group the reducer asks for, if a map task may leave out the others. */
  public static OptionalInt keptOfEachGroup(JobConf conf) {
    Class<?> reducer = PartKeys.uninitialized(conf, Role.REDUCER);
    Class<?> partitioner = partitionerOf(conf);
    boolean keepsGroupsWhole =
        Tuple.class.isAssignableFrom(conf.getMapOutputKeyClass())
            && conf.getClass(MRJobConfig.GROUP_COMPARATOR_CLASS, null) == KeyGrouping.class
            && (conf.getNumReduceTasks() == 1
                || partitioner == KeyPartitioner.class
                || partitioner == RangePartitioner.class);
    if (!isMarked(reducer, KeepsFirst.class)
        || !keepsGroupsWhole
        || combinerOf(conf) != null
        || !KeyOrder.sortOf(conf).isByContent()) {
      return OptionalInt.empty();
    }
    long limit = ((KeepsFirst) ReflectionUtils.newInstance(reducer, conf)).limit(conf);
    return limit > 0 && limit <= Contenders.MAX_LIMIT
        ? OptionalInt.of((int) limit)
        : OptionalInt.empty();
  }

  private static @Nullable Class<?> combinerOf(JobConf conf) {
    return PartKeys.className(conf, Role.COMBINER).isPresent()
        ? PartKeys.uninitialized(conf, Role.COMBINER)
        : null;
  }

  private static Class<?> partitionerOf(JobConf conf) {
    return conf.getClass(MRJobConfig.PARTITIONER_CLASS_ATTR, HashPartitioner.class);
  }

  /** A table is filled before the partitioner is asked, so values must not move records. */
  private static boolean combinesByKeyAlone(JobConf conf) {
    Class<?> partitioner = partitionerOf(conf);
    return conf.get(MRJobConfig.COMBINER_GROUP_COMPARATOR_CLASS) == null
        && (conf.getNumReduceTasks() == 1
            || partitioner == HashPartitioner.class
            || RangePartitioner.class.isAssignableFrom(partitioner)
            || FixedPartitions.class.isAssignableFrom(partitioner));
  }

  /** A mark holds only for a class that names it itself. */
  public static boolean isMarked(Class<?> type, Class<?> mark) {
    return Arrays.asList(type.getInterfaces()).contains(mark);
  }

  static long budget(Configuration conf) {
    long megabytes = conf.getLong(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB);
    return Math.max(1 << 8, Math.min(MAX_BUDGET, conf.getLong(BUDGET_BYTES, megabytes << 20)));
  }

  /** Whether records of these classes can be handled as bytes. */
  public static boolean areWritable(Class<?> key, Class<?> value) {
    return Writable.class.isAssignableFrom(key) && Writable.class.isAssignableFrom(value);
  }
}
