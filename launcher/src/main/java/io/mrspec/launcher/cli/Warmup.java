package io.mrspec.launcher.cli;

import io.mrspec.launcher.runtime.engine.NoMetrics;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;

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
    } catch (IOException | RuntimeException ignored) {
      // The command will meet the same fault, and report it.
    }
  }
}
