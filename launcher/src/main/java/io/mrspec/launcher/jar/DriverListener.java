package io.mrspec.launcher.jar;

import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.run.RunListener;

/** Hears how the program goes. */
public interface DriverListener extends RunListener {
  /** Something failed: the job with this label, or with none the driver. */
  void failed(String label, String why);

  /** The driver is done, and may end the process at once with this status. */
  default void ended(int status) {}

  /** Tells of secrets that later lines must not quote. */
  void hide(Secrets secrets);
}
