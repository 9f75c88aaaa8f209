package io.mrspec.launcher.run.output;

import io.mrspec.core.spec.SpecException;
import io.mrspec.core.text.Shown;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/**
 * Keeps other runs out of a work folder. Closing it deletes the folder, if nothing else is in it.
 */
interface OutputLock extends Closeable {
  /** Locks one of an output's hidden folders, or refuses the run. */
  static OutputLock take(Storage storage, Path hidden, Path output)
      throws IOException, InterruptedException {
    return storage
        .lock(hidden)
        .orElseThrow(
            () ->
                new SpecException(
                    "another run is writing to "
                        + Shown.path(output)
                        + "; wait for it, or choose another output"));
  }

  /** False if the folder was deleted, or another run has taken this one for dead. */
  boolean isHeld() throws IOException;
}
