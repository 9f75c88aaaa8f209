package io.mrspec.launcher.submit;

import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * One thing that a job reads. Its mapper and its format are in the job's configuration.
 *
 * @param roots the files and folders that were named
 * @param files every file in them
 * @param isResult it is what other jobs wrote, which may be nothing at all
 * @param staged its splits, if a driver has made them already
 */
public record Source(
    List<Path> roots, List<FileStatus> files, boolean isResult, Optional<StagedSplits> staged) {
  public static Source of(StagedSplits splits) {
    return new Source(List.of(), List.of(), false, Optional.of(splits));
  }

  public static long bytesOf(List<Source> sources) {
    return sources.stream().mapToLong(Source::bytes).sum();
  }

  public long bytes() {
    return staged.isPresent()
        ? staged.get().bytes()
        : files.stream().mapToLong(FileStatus::getLen).sum();
  }
}
