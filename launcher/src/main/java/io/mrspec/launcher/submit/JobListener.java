package io.mrspec.launcher.submit;

import java.util.Optional;

/** Hears how a submitted job goes. */
public interface JobListener {
  /** A job was submitted. On a cluster it has an address at which it can be followed. */
  default void started(String label, String id, long inputBytes, Optional<String> trackingUrl) {}

  /** Called often, with the fractions of the map and the reduce phase that are done. */
  default void progress(String label, float map, float reduce) {}
}
