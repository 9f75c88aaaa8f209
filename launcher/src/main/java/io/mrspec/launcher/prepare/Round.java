package io.mrspec.launcher.prepare;

import io.mrspec.launcher.job.JobFolder;
import java.util.Optional;

/**
 * One run of a job. A job with no {@code repeat} has only the first.
 *
 * @param before the folder of the round before
 */
public record Round(int number, Optional<JobFolder> before) {
  public static final Round FIRST = new Round(1, Optional.empty());

  public Round next(JobFolder finished) {
    return new Round(number + 1, Optional.of(finished));
  }
}
