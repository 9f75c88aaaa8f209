package io.mrspec.launcher.job;

import io.mrspec.core.plugin.Role;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The settings in which Hadoop keeps each role's class, in its two APIs. */
public final class PartKeys {
  /** The setting that names a {@code MapRunnable}. */
  public static final String RUNNER = "mapred.map.runner.class";

  /** The setting that names a committer. */
  public static final String COMMITTER = "mapred.output.committer.class";

  /** Says that the links of the job's chains may share a thread. */
  public static final String INLINE_CHAINS = "mrspec.inline-chains";

  private PartKeys() {}

  /** The key of the {@code mapreduce} API. */
  public static String current(Role role) {
    return switch (role) {
      case INPUT_FORMAT -> MRJobConfig.INPUT_FORMAT_CLASS_ATTR;
      case MAPPER -> MRJobConfig.MAP_CLASS_ATTR;
      case PARTITIONER -> MRJobConfig.PARTITIONER_CLASS_ATTR;
      case SORT -> MRJobConfig.KEY_COMPARATOR;
      case GROUPING -> MRJobConfig.GROUP_COMPARATOR_CLASS;
      case COMBINER -> MRJobConfig.COMBINE_CLASS_ATTR;
      case REDUCER -> MRJobConfig.REDUCE_CLASS_ATTR;
      case OUTPUT_FORMAT -> MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR;
    };
  }

  /** The key of the {@code mapred} API. */
  public static String old(Role role) {
    return switch (role) {
      case INPUT_FORMAT -> "mapred.input.format.class";
      case MAPPER -> "mapred.mapper.class";
      case PARTITIONER -> "mapred.partitioner.class";
      case SORT, GROUPING -> current(role);
      case COMBINER -> "mapred.combiner.class";
      case REDUCER -> "mapred.reducer.class";
      case OUTPUT_FORMAT -> "mapred.output.format.class";
    };
  }

  /** The name of the class that a configuration has for a role, in either API. */
  public static Optional<String> className(Configuration conf, Role role) {
    return Optional.ofNullable(conf.getTrimmed(current(role), conf.getTrimmed(old(role))));
  }

  /**
   * That class, or {@code Object} if there is none. Hadoop's own getters would run its static
   * blocks, which may need a task's side files, or touch something outside.
   */
  public static Class<?> uninitialized(Configuration conf, Role role) {
    return uninitialized(conf, className(conf, role).orElse(Object.class.getName()));
  }

  /** The job's output key class, whose static blocks are not run either. */
  public static Class<?> outputKey(Configuration conf) {
    return uninitialized(
        conf, conf.getTrimmed(MRJobConfig.OUTPUT_KEY_CLASS, LongWritable.class.getName()));
  }

  public static Class<?> outputValue(Configuration conf) {
    return uninitialized(
        conf, conf.getTrimmed(MRJobConfig.OUTPUT_VALUE_CLASS, Text.class.getName()));
  }

  static Class<?> mapOutputKey(Configuration conf) {
    String name = conf.getTrimmed(MRJobConfig.MAP_OUTPUT_KEY_CLASS);
    return name == null ? outputKey(conf) : uninitialized(conf, name);
  }

  static Class<?> mapOutputValue(Configuration conf) {
    String name = conf.getTrimmed(MRJobConfig.MAP_OUTPUT_VALUE_CLASS);
    return name == null ? outputValue(conf) : uninitialized(conf, name);
  }

  private static Class<?> uninitialized(Configuration conf, String className) {
    try {
      return Class.forName(className, false, conf.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Whether the job names a committer, and ends in the old API, where Hadoop would heed that. */
  public static boolean hasOwnCommitter(Configuration conf) {
    Role last = conf.getInt(MRJobConfig.NUM_REDUCES, 1) == 0 ? Role.MAPPER : Role.REDUCER;
    return conf.get(COMMITTER) != null
        && conf.get(current(last)) == null
        && conf.get(current(Role.OUTPUT_FORMAT)) == null;
  }

  /**
   * Whether the job has a {@code MapRunnable} other than the plain one, and Hadoop would run it.
   */
  public static boolean hasRunner(Configuration conf) {
    String plain = org.apache.hadoop.mapred.MapRunner.class.getName();
    return conf.get(current(Role.MAPPER)) == null && !conf.getTrimmed(RUNNER, plain).equals(plain);
  }

  /** Whether the job maps in the old API. */
  public static boolean mapsInOldApi(Configuration conf) {
    return conf.get(old(Role.MAPPER)) != null || hasRunner(conf);
  }
}
