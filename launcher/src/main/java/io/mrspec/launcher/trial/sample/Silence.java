package io.mrspec.launcher.trial.sample;

import java.io.PrintStream;

/** Drops what one thread and those it starts print, while all other threads are still heard. */
final class Silence {
  private static final InheritableThreadLocal<Boolean> IS_SILENT = new InheritableThreadLocal<>();

  private static int silentThreads;
  private static PrintStream out = System.out;
  private static PrintStream err = System.err;

  private Silence() {}

  static synchronized void begin() {
    IS_SILENT.set(true);
    if (silentThreads++ == 0) {
      out = System.out;
      err = System.err;
      System.setOut(new Filtered(out));
      System.setErr(new Filtered(err));
    }
  }

  static synchronized void end() {
    if (--silentThreads == 0) {
      if (System.out instanceof Filtered) {
        System.setOut(out);
      }
      if (System.err instanceof Filtered) {
        System.setErr(err);
      }
    }
  }

  /** All that a {@code PrintStream} prints passes through these two methods. */
  private static final class Filtered extends PrintStream {
    Filtered(PrintStream heard) {
      super(heard, true);
    }

    @Override
    public void write(int value) {
      if (IS_SILENT.get() == null) {
        super.write(value);
      }
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      if (IS_SILENT.get() == null) {
        super.write(bytes, from, length);
      }
    }
  }
}
