package io.mrspec.launcher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.launcher.runtime.engine.NoMetrics;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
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

      FileSystem.getFileSystemClass("file", new JobConf(false));
      // A job's settings reach the local runner as XML.
      Configuration parsed = new Configuration(false);
      parsed.addResource(new ByteArrayInputStream("<configuration/>".getBytes(UTF_8)));
      parsed.size();
    } catch (IOException | RuntimeException ignored) {
      // The command will meet the same fault, and report it.
    }
  }
}
