package io.mrspec.launcher.runtime.engine;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * What has made a map task lose records, on any thread. As in Hadoop it is thrown again and again,
 * since many mappers catch whatever a write throws.
 */
final class SpillFailure {
  private volatile @Nullable Throwable thrown;

  void keep(Throwable failure) {
    thrown = failure;
  }

  void throwIfAny() {
    Throwable failure = thrown;
    if (failure != null) {
      throw ExceptionUtils.asRuntimeException(failure);
    }
  }
}
