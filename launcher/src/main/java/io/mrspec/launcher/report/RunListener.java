package io.mrspec.launcher.report;

import java.util.Optional;

/** Hears how a run goes. Jobs that run side by side call it from their own threads. */
public interface RunListener {
  /** Hears nothing. */
  RunListener SILENT = new RunListener() {};

  default void warning(String message) {}

  /** Something about the input that the user must see. */
  default void note(String message) {}

  /** A job was submitted. On a cluster it has an address at which it can be followed. */
  default void started(String label, String id, long inputBytes, Optional<String> trackingUrl) {}

  /** Called often, with the fractions of the map and the reduce phase that are done. */
  default void progress(String label, float map, float reduce) {}

  /** A job has succeeded, or been reused. */
  default void finished(JobResult job) {}
}
