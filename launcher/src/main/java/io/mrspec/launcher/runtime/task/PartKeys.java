package io.mrspec.launcher.runtime.task;

import io.mrspec.core.plugin.Role;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;

/** The settings in which Hadoop keeps each role's class, in its two APIs. */
public final class PartKeys {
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

  /** A new instance of the role's class, with a class of the old API adapted to the current one. */
  public static Optional<Object> create(JobConf conf, Role role) {
    Class<?> type = conf.getClass(current(role), conf.getClass(old(role), null));
    return Optional.ofNullable(type)
        .map(found -> OldApi.adapt(role, ReflectionUtils.newInstance(found, conf)));
  }
}
