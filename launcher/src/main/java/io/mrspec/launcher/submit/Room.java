package io.mrspec.launcher.submit;

import java.io.IOException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** How many of a job's map tasks can run at once, in this process or on a cluster. */
record Room(int tasks, boolean isCluster) {
  /** Less than this is not worth a thread of its own. */
  private static final long LEAST_BYTES = 4 << 20;

  /** A container takes as long to start as to read this much. */
  private static final long LEAST_CONTAINER_BYTES = 256 << 20;

  /** A failed attempt loses all of this, and its spills must fit one node. */
  private static final long MOST_CONTAINER_BYTES = 1 << 30;

  private static final long USUAL_BLOCK_BYTES = 128 << 20;

  /** Stands for a cluster that does not tell its size. Splits are then as small as they get. */
  private static final Room UNKNOWN = new Room(1000, true);

  /** Asks the resource manager. A queue may allow fewer, which only makes some tasks wait. */
  static Room onCluster(JobConf conf) throws IOException {
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(conf);
      yarn.start();
      return of(yarn, conf);
    }
  }

  static Room of(YarnClient yarn, JobConf conf) throws IOException {
    long megabytes = -conf.getInt(MRJobConfig.MR_AM_VMEM_MB, MRJobConfig.DEFAULT_MR_AM_VMEM_MB);
    try {
      for (NodeReport node : yarn.getNodeReports(NodeState.RUNNING)) {
        megabytes += node.getCapability().getMemorySize();
      }
    } catch (YarnException | RemoteException | UnsupportedOperationException e) {
      // The router of a federation lists no nodes before Hadoop 3.4.
      return UNKNOWN;
    }
    // A cluster that grows on demand may have no node yet.
    return megabytes < 0
        ? UNKNOWN
        : new Room((int) Math.max(1, megabytes / conf.getMemoryRequired(TaskType.MAP)), true);
  }

  /** What one task should read of this much, so that all run at once if that pays. */
  long shareOf(long bytes) {
    long even = evenShareOf(bytes);
    if (!isCluster) {
      return Math.max(LEAST_BYTES, even);
    }
    long inBlocks = (even + USUAL_BLOCK_BYTES - 1) / USUAL_BLOCK_BYTES * USUAL_BLOCK_BYTES;
    return Math.max(LEAST_CONTAINER_BYTES, Math.min(MOST_CONTAINER_BYTES, inBlocks));
  }

  /** The same however little it is, for input whose size says little of its work. */
  long evenShareOf(long bytes) {
    long even = bytes / tasks + 1;
    return isCluster ? Math.min(MOST_CONTAINER_BYTES, even) : even;
  }
}
