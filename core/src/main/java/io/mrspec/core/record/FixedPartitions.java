package io.mrspec.core.record;

/**
 * A partitioner that files records by a rule on the key alone, into a known number of partitions.
 * That number is its job's default reducer count; fewer reducers, but more than one, are refused.
 */
public interface FixedPartitions {
  /** Called by the launcher, after {@code setConf} if the partitioner is {@code Configurable}. */
  int partitionCount();
}
