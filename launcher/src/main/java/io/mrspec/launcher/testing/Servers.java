package io.mrspec.launcher.testing;

import io.mrspec.launcher.job.GivenSettings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys.BlockWrite;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** HDFS, YARN and a history server in this process, on free loopback ports, set for short jobs. */
final class Servers implements AutoCloseable {
  private static final int NODE_MANAGERS = 2;
  private static final int HEARTBEAT_MILLIS = 100;
  private static final String WORK_FOLDER_PROPERTY = "test.build.data";

  /** A container lives for seconds: too short for the second compiler to pay. */
  private static final String JAVA_OPTIONS =
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData --add-opens=java.base/java.lang=ALL-UNNAMED";

  private final File folder = Files.createTempDirectory("mini-cluster").toFile();
  private final MiniDFSCluster hdfs;
  private final MiniMRYarnCluster yarn;
  private final Configuration clientConf;

  Servers(Configuration base) throws IOException {
    Configuration conf = serverConf(base);
    // It writes classes of Hadoop's test jars into its configuration, which containers must not
    // get.
    hdfs = new MiniDFSCluster.Builder(new Configuration(conf), new File(folder, "hdfs")).build();
    FileSystem.setDefaultUri(conf, hdfs.getURI());
    yarn = newYarn();
    try {
      yarn.init(conf);
      yarn.start();
      clientConf = forClients(yarn.getConfig());
    } catch (IOException | RuntimeException | LinkageError e) {
      close();
      throw e;
    }
  }

  Configuration clientConf() {
    return new Configuration(clientConf);
  }

  @Override
  public void close() {
    try {
      yarn.stop();
    } finally {
      hdfs.shutdown();
      FileUtil.fullyDelete(folder, true);
    }
  }

  private Configuration serverConf(Configuration base) {
    Configuration conf = new YarnConfiguration(new JobConf(base));
    conf.set("hadoop.tmp.dir", new File(folder, "tmp").getPath());
    conf.set(MRJobConfig.MR_AM_STAGING_DIR, "/staging");
    conf.setInt(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, HEARTBEAT_MILLIS);
    conf.setInt(YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB, 128);
    GivenSettings.replaceDefault(conf, YarnConfiguration.YARN_MINICLUSTER_NM_PMEM_MB, 8192);
    // It would take a disk that is 90% full for a broken one. It looks once even with no checks.
    conf.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
    conf.setFloat(YarnConfiguration.NM_MAX_PER_DISK_UTILIZATION_PERCENTAGE, 100);
    // Closing a file often takes a second try, for which HDFS would wait 400 ms. The wait doubles.
    conf.setInt(BlockWrite.LOCATEFOLLOWINGBLOCK_INITIAL_DELAY_MS_KEY, 10);
    conf.setInt(BlockWrite.LOCATEFOLLOWINGBLOCK_RETRIES_KEY, 12);
    // A master lingers for five seconds after its job, and the next must not wait for its place.
    conf.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 0.5f);
    return conf;
  }

  /** The cluster takes its folder from a system property, as it is constructed. */
  private MiniMRYarnCluster newYarn() {
    String before = System.setProperty(WORK_FOLDER_PROPERTY, folder.getPath());
    try {
      return new MiniMRYarnCluster("yarn", NODE_MANAGERS);
    } finally {
      if (before == null) {
        System.clearProperty(WORK_FOLDER_PROPERTY);
      } else {
        System.setProperty(WORK_FOLDER_PROPERTY, before);
      }
    }
  }

  private Configuration forClients(Configuration started) throws IOException {
    Configuration conf = new Configuration(started);
    // Hadoop would pass this process's whole class path on to the containers.
    conf.setBoolean(YarnConfiguration.IS_MINI_YARN_CLUSTER, false);
    String hadoop = HadoopJars.linkInto(new File(folder, "hadoop")) + "/*";
    conf.set(YarnConfiguration.YARN_APPLICATION_CLASSPATH, hadoop);
    conf.set(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, "$PWD");
    String environment = "JAVA_HOME=" + System.getProperty("java.home");
    conf.set(MRJobConfig.MR_AM_ADMIN_USER_ENV, environment);
    conf.set(MRJobConfig.MAPRED_ADMIN_USER_ENV, environment);
    conf.set(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, JAVA_OPTIONS);
    conf.set(MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, JAVA_OPTIONS);
    conf.set(MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS, JAVA_OPTIONS);
    conf.setInt(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, HEARTBEAT_MILLIS);
    conf.setInt(MRJobConfig.MAP_MAX_ATTEMPTS, 2);
    conf.setInt(MRJobConfig.REDUCE_MAX_ATTEMPTS, 2);
    // On a busy machine every task looks slow.
    conf.setBoolean(MRJobConfig.MAP_SPECULATIVE, false);
    conf.setBoolean(MRJobConfig.REDUCE_SPECULATIVE, false);
    return conf;
  }
}
