package io.mrspec.launcher.runtime.task;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A lock that costs the thread that made it no atomic instruction, until another thread wants it.
 * Few classes write from several threads, and such an instruction takes as long as a short record.
 *
 * <p>The owner says that it is inside and then looks whether the lock is shared; a newcomer says
 * that it is shared and then looks whether the owner is inside. One must see the other, which needs
 * a fence on both sides. The newcomer makes the owner's for it: Java stops a thread to read its
 * stack, and all that the thread has stored is then visible.
 */
final class WriterLock {
  private static final long WAIT_NANOS = 100_000;

  private final Thread owner = Thread.currentThread();
  private final AtomicBoolean ownerIsInside = new AtomicBoolean();
  private final ReentrantLock shared = new ReentrantLock();
  private volatile boolean isShared;

  /** Returns what {@link #leave} must be given. */
  @SuppressWarnings("ReferenceEquality") // threads are the same object or not
  boolean enter() {
    if (Thread.currentThread() == owner) {
      ownerIsInside.setOpaque(true);
      if (!isShared) {
        return false;
      }
      ownerIsInside.setRelease(false);
    }
    enterShared();
    return true;
  }

  void leave(boolean wasShared) {
    if (wasShared) {
      shared.unlock();
    } else {
      ownerIsInside.setRelease(false);
    }
  }

  @SuppressWarnings({"LockNotBeforeTry", "ReturnValueIgnored"}) // see leave, and the class comment
  private void enterShared() {
    shared.lock();
    if (!isShared) {
      isShared = true;
      owner.getStackTrace();
      while (ownerIsInside.get()) {
        LockSupport.parkNanos(WAIT_NANOS);
      }
    }
  }
}
