package io.mrspec.launcher.run.output;

import io.mrspec.core.text.Shown;
import io.mrspec.launcher.run.output.Storage.Entry;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;

/**
 * A hidden folder in which a run works.
 *
 * <pre>
 * lock            held while a run lives
 * jobs/           finished jobs, which outlast a failed run
 * run/            all else that the run makes, the result among it
 * unpublished-N/  finished results that were refused, until a run publishes
 * </pre>
 */
record Workplace(Storage storage, Path root, Consumer<String> warn) {
  private static final String UNPUBLISHED = "unpublished-";
  private static final String UNDELETED = "undeleted-";

  Path jobs() {
    return new Path(root, "jobs");
  }

  Path temporary() {
    return new Path(root, "run");
  }

  /**
   * Moves the folders that were made here to another place. Files made in them there still get the
   * group and the ACL that they would get here. False if no rename leads there, as none does out of
   * a mount or an encryption zone.
   */
  boolean moveTo(Workplace other) throws IOException {
    if (!storage.tryRename(temporary(), other.temporary())) {
      return false;
    }
    for (Entry job : storage.entries(other.jobs())) {
      storage.rename(job.path(), Storage.child(jobs(), job.name()));
    }
    storage.delete(other.jobs());
    storage.rename(jobs(), other.jobs());
    return true;
  }

  /** Sets a result aside, and returns where. */
  Path keep(Path result) throws IOException {
    Path kept = freeName(UNPUBLISHED);
    storage.rename(result, kept);
    return kept;
  }

  void forgetJobs() throws IOException {
    for (Entry job : storage.entries(jobs())) {
      discard(job.path());
    }
  }

  /** Deletes all but finished jobs and results. */
  void tidy() throws IOException {
    discard(temporary());
    if (storage.entries(jobs()).isEmpty()) {
      discard(jobs());
    }
  }

  /** Deletes what a published result makes needless. */
  void clear() throws IOException {
    for (Entry entry : storage.entries(root)) {
      if (entry.name().startsWith(UNPUBLISHED)) {
        discard(entry.path());
      }
    }
    discard(jobs());
  }

  /** What can't be deleted, as another user's files can't, is moved out of later runs' way. */
  void discard(Path path) throws IOException {
    try {
      storage.delete(path);
    } catch (IOException e) {
      Path rest = freeName(UNDELETED);
      storage.rename(path, rest);
      warn.accept("old files could not be deleted, and are left in " + Shown.path(rest));
    }
  }

  private Path freeName(String prefix) throws IOException {
    int number = 1;
    while (storage.exists(new Path(root, prefix + number))) {
      number++;
    }
    return new Path(root, prefix + number);
  }
}
