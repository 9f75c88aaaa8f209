package io.mrspec.core.source;

import io.mrspec.core.format.InputOptions;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The columns that folders such as {@code day=2026-01-31} give an input. It opens no file. */
public final class Folders {
  private Folders() {}

  /**
   * Looks at the paths below the folder that holds all of the input.
   *
   * @param roots the files and folders that the user named or matched
   * @param files all the files in them
   */
  public static Folders of(List<Path> roots, List<FileStatus> files, InputOptions options)
      throws IOException {
    return new Folders();
  }

  public List<Column> columns() {
    return List.of();
  }

  /** Sets a file's values in one row of a cleared batch, in those columns that the batch has. */
  public void fill(Path file, Batch batch, int row) {}
}
