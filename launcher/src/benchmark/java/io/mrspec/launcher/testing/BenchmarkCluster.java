package io.mrspec.launcher.testing;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The mini cluster with room for a master and four tasks, and Hadoop's own Java options. */
public final class BenchmarkCluster implements AutoCloseable {
  private final Servers servers;

  public BenchmarkCluster() throws IOException {
    Configuration base = new JobConf();
    base.setInt(YarnConfiguration.YARN_MINICLUSTER_NM_PMEM_MB, 3072);
    servers = new Servers(base);
  }

  public MiniCluster view() {
    Configuration conf = servers.clientConf();
    conf.set(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, "--add-opens=java.base/java.lang=ALL-UNNAMED");
    conf.unset(MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS);
    conf.unset(MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS);
    return new MiniCluster(conf);
  }

  @Override
  public void close() {
    servers.close();
  }
}
