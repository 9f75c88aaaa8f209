package io.mrspec.launcher.output;

import java.io.Closeable;
import java.io.IOException;

/**
 * Keeps other runs out of a work folder. Closing it deletes the folder, if nothing else is in it.
 */
interface OutputLock extends Closeable {
  /** False if another run has taken this one for dead. */
  boolean isHeld() throws IOException;

  default void requireHeld() throws IOException {
    if (!isHeld()) {
      throw new IOException("another run has taken over the output folder");
    }
  }
}
