package io.mrspec.launcher.cli;

import io.mrspec.launcher.engine.NoMetrics;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Loads what every job needs on a second core, while the first reads the command and the spec. */
final class Warmup {
  private Warmup() {}

  static void start() {
    Thread thread = new Thread(Warmup::load, "mrspec-warmup");
    thread.setDaemon(true);
    thread.start();
  }

  private static void load() {
    try {
      NoMetrics.install();

      JobConf conf = new JobConf(false);
      FileSystem.getFileSystemClass("file", conf);
      conf.writeXml(OutputStream.nullOutputStream());
      new org.apache.hadoop.mapreduce.Cluster(conf).close();
      org.apache.hadoop.fs.FileContext.getLocalFSFileContext();
      new org.apache.hadoop.mapred.Counters()
          .findCounter(TaskCounter.MAP_INPUT_RECORDS)
          .getDisplayName();
    } catch (IOException | RuntimeException ignored) {
      // The command will meet the same fault, and report it.
    }
  }
}
