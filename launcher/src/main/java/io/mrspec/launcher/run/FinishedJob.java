package io.mrspec.launcher.run;

import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.runtime.task.JobFolder;

/** A round of a job that has succeeded, and where its files are. */
record FinishedJob(JobResult result, JobFolder folder) {}
