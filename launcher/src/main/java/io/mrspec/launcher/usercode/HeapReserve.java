package io.mrspec.launcher.usercode;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Memory that is set aside, so that a heap that has run out can still be reported. */
final class HeapReserve {
  private static final int BYTES = 4 << 20;
  private static final AtomicReference<byte @Nullable []> RESERVE = new AtomicReference<>();

  private HeapReserve() {}

  static void fill() {
    if (RESERVE.get() == null) {
      RESERVE.set(new byte[BYTES]);
    }
  }

  /** Allocates nothing. */
  static void releaseFor(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
      RESERVE.set(null);
    }
  }
}
