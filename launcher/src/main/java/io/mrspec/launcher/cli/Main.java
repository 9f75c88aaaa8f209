package io.mrspec.launcher.cli;

import io.mrspec.launcher.submit.Scratch;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Starts the process: sets up its log, its scratch folder and its end, and runs one command. */
public final class Main {
  private static final int STOP_SECONDS = 9;

  private Main() {}

  public static void main(String[] args) throws IOException {
    // Looking for Groovy would keep this thread waiting until every jar is open.
    System.setProperty("picocli.disable.closures", "true");
    Logging.configure(Arrays.asList(args).contains("--verbose"));
    if (args.length > 1
        && !Arrays.asList(args).contains("--help")
        && !args[0].matches("list|new")) {
      Warmup.start();
    }
    exitAfter(() -> new Commands().execute(args));
  }

  /** Ends the process with the command's status. A signal interrupts the command. */
  static void exitAfter(IntSupplier command) throws IOException {
    // Hadoop writes the numbers of jobs and part files in the locale's digits.
    Locale formats = Locale.getDefault(Locale.Category.FORMAT);
    if (!formats.getLanguage().equals("en")) {
      Locale.setDefault(
          Locale.Category.FORMAT,
          new Locale.Builder()
              .setLanguageTag(formats.toLanguageTag())
              .setUnicodeLocaleKeyword("nu", "latn")
              .build());
    }
    Optional<Scratch> scratch = Scratch.adopt();
    Thread main = Thread.currentThread();
    CountDownLatch ended = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(main, ended, scratch)));
    int status;
    try {
      status = command.getAsInt();
    } finally {
      ended.countDown();
    }
    System.exit(status);
  }

  /** On a signal, the command is still running: it kills its jobs when it is interrupted. */
  private static void stop(Thread main, CountDownLatch ended, Optional<Scratch> scratch) {
    try {
      if (ended.getCount() > 0) {
        main.interrupt();
        ended.await(STOP_SECONDS, TimeUnit.SECONDS);
      }
      if (scratch.isPresent()) {
        scratch.get().close();
      }
    } catch (IOException | InterruptedException e) {
      System.err.println("warning: temporary files may be left: " + e);
    }
  }
}
