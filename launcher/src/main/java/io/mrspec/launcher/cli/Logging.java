package io.mrspec.launcher.cli;

import io.mrspec.core.text.Shown;
import io.mrspec.launcher.run.RunRecord;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.log4j.Appender;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.log4j.varia.NullAppender;

/** Hadoop's own log, which the console shows only with {@code --verbose}. */
final class Logging {
  private static volatile UnaryOperator<String> mask = UnaryOperator.identity();

  /** The log quotes paths, settings and exceptions, so it is treated as an error's text is. */
  private static final class SafeLayout extends PatternLayout {
    SafeLayout() {
      super("%d{HH:mm:ss.SSS} %-5p %c{1}: %m%n");
    }

    @Override
    public String format(LoggingEvent event) {
      String[] trace = event.getThrowableStrRep();
      return Shown.text(
          mask.apply(super.format(event) + (trace == null ? "" : String.join("\n", trace) + "\n")));
    }

    @Override
    public boolean ignoresThrowable() {
      return false;
    }
  }

  private Logging() {}

  static void hide(RunRecord record) {
    mask = text -> record.secrets().mask(text);
  }

  /** Has Hadoop log for a file's sake. The console shows no more than it did. */
  static void hearHadoop() {
    Logger.getRootLogger().setLevel(Level.INFO);
  }

  static void configure(boolean verbose) {
    System.setProperty("log4j.defaultInitOverride", "true");
    Logger root = Logger.getRootLogger();
    root.removeAllAppenders();
    root.setLevel(verbose ? Level.INFO : Level.OFF);
    root.addAppender(
        verbose
            ? new ConsoleAppender(new SafeLayout(), ConsoleAppender.SYSTEM_ERR)
            : new NullAppender());
  }

  /** Shows what a program logs itself, as {@code hadoop jar} would. */
  static void showPrograms(boolean verbose, boolean quiet, Optional<Appender> file) {
    Logger root = Logger.getRootLogger();
    root.removeAllAppenders();
    ConsoleAppender console = new ConsoleAppender();
    console.setLayout(new SafeLayout());
    console.setTarget(ConsoleAppender.SYSTEM_ERR);
    // A sample silences what its classes print by replacing the stream.
    console.setFollow(true);
    console.activateOptions();
    root.addAppender(console);
    file.ifPresent(root::addAppender);
    if (verbose) {
      Logger.getLogger("io.mrspec").setLevel(Level.DEBUG);
      return;
    }
    root.setLevel(quiet ? Level.WARN : Level.INFO);
    Logger hadoop = Logger.getLogger("org.apache.hadoop");
    hadoop.setLevel(file.isPresent() ? Level.INFO : Level.OFF);
    hadoop.setAdditivity(false);
    hadoop.addAppender(file.orElseGet(NullAppender::new));
    Logger examples = Logger.getLogger("org.apache.hadoop.examples");
    examples.setLevel(root.getLevel());
    examples.addAppender(console);
    // Streaming's driver has no other way to say why it ends.
    Logger streaming = Logger.getLogger("org.apache.hadoop.streaming.StreamJob");
    streaming.setLevel(Level.ERROR);
    streaming.addAppender(console);
  }
}
