package io.mrspec.launcher.plan;

import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Puts other paths in the place of those that a run names: for pipes, and in a spec's tests. */
public interface StandIns {
  /** Takes every path as it is. */
  StandIns NONE = new StandIns() {};

  /**
   * The paths to read for an input. It may be asked about one several times.
   *
   * @param local what the path is on this machine's disk, if it is there
   * @throws IOException with the reason, if the path can't or must not be read
   */
  default List<String> ofInput(String typed, File local, Configuration conf) throws IOException {
    return List.of(typed);
  }

  /** The same for a side file. One of a job that runs a command may be that command's script. */
  default List<String> ofSideFile(String typed, File local, Configuration conf, boolean mayBeScript)
      throws IOException {
    return ofInput(typed, local, conf);
  }

  /** A folder for the jobs of a run whose result is printed. */
  default String ofPrintedOutput(Configuration conf) throws IOException {
    throw new IOException("a result can't be printed here");
  }
}
