package io.mrspec.launcher.prepare;

import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.job.JobFolder;

/** What the jobs that have finished left behind. */
public interface Results {
  /** The folder of a job, or of its last round. */
  JobFolder folderOf(String job);

  /** The value of one of a job's counters. {@code at} is where the spec asks for it. */
  long counter(Template.CounterValue counter, Location at);
}
