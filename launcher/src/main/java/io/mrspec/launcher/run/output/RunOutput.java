package io.mrspec.launcher.run.output;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** One run's claim on its output. Closing it deletes all but finished jobs and kept results. */
public sealed interface RunOutput extends Closeable permits OutputFolder, OutputFile {
  FileSystem fileSystem();

  /** Where finished jobs are kept until the run succeeds. */
  Path jobs();

  /** Where the run may put anything that need not outlast it. */
  Path temporary();

  /** Deletes the jobs that earlier runs left. */
  void forgetJobs() throws IOException;

  /** Renames, or throws. Hadoop's own would move into an existing folder, or return false. */
  void rename(Path from, Path to) throws IOException;

  /** Keeps a result that was not published until a later run has published, and says where. */
  Optional<Path> keep(Path result) throws IOException;
}
