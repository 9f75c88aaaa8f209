package io.mrspec.launcher.submit;

import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;

/** The user's staging folder on a cluster, which Hadoop keeps private. */
public final class Staging {
  private Staging() {}

  public static Path folderOf(Configuration conf) throws IOException {
    Cluster cluster = new Cluster(conf);
    try {
      Path staging = JobSubmissionFiles.getStagingDir(cluster, conf);
      return staging.getFileSystem(conf).makeQualified(staging);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw (IOException) new InterruptedIOException().initCause(e);
    } finally {
      cluster.close();
    }
  }
}
