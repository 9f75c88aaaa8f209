package io.mrspec.launcher.cli;

import java.io.IOException;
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
      JobConf conf = new JobConf();
      conf.size();
      FileSystem.getFileSystemClass("file", conf);
    } catch (IOException | RuntimeException ignored) {
      // The command will meet the same fault, and report it.
    }
  }
}
