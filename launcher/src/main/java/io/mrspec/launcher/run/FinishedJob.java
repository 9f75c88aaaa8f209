package io.mrspec.launcher.run;

import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.report.JobResult;

/** A round of a job that has succeeded, and where its files are. */
record FinishedJob(JobResult result, JobFolder folder) {}
