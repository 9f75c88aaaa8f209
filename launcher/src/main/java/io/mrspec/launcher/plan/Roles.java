package io.mrspec.launcher.plan;

import io.mrspec.core.plugin.Role;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;

/** The Hadoop type that a class must have to play each role. */
final class Roles {
  private Roles() {}

  /** The roles that a class can play. */
  static List<Role> of(Class<?> type) {
    return Arrays.stream(Role.values()).filter(role -> fits(type, role)).toList();
  }

  static boolean fits(Class<?> type, Role role) {
    return currentBase(role).isAssignableFrom(type) || oldBase(role).isAssignableFrom(type);
  }

  static Class<?> currentBase(Role role) {
    return switch (role) {
      case INPUT_FORMAT -> InputFormat.class;
      case MAPPER -> Mapper.class;
      case PARTITIONER -> Partitioner.class;
      case SORT, GROUPING -> RawComparator.class;
      case COMBINER, REDUCER -> Reducer.class;
      case OUTPUT_FORMAT -> OutputFormat.class;
    };
  }

  static Class<?> oldBase(Role role) {
    return switch (role) {
      case INPUT_FORMAT -> org.apache.hadoop.mapred.InputFormat.class;
      case MAPPER -> org.apache.hadoop.mapred.Mapper.class;
      case PARTITIONER -> org.apache.hadoop.mapred.Partitioner.class;
      case SORT, GROUPING -> RawComparator.class;
      case COMBINER, REDUCER -> org.apache.hadoop.mapred.Reducer.class;
      case OUTPUT_FORMAT -> org.apache.hadoop.mapred.OutputFormat.class;
    };
  }
}
