package io.mrspec.launcher.run;

import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.submit.JobListener;

/** Hears how a run goes. Jobs that run side by side call it from their own threads. */
public interface RunListener extends JobListener {
  /** Hears nothing. */
  RunListener SILENT = new RunListener() {};

  default void warning(String message) {}

  /** Something about the input that the user must see. */
  default void note(String message) {}

  /** Something about the run that only those who follow it need see. */
  default void remark(String message) {}

  /** The job that is about to start has no reduce phase. */
  default void mapsOnly(String label) {}

  /** A job has succeeded, or been reused. */
  default void finished(JobResult job) {}
}
