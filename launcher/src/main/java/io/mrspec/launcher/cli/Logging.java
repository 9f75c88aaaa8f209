package io.mrspec.launcher.cli;

import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.varia.NullAppender;

/** Hadoop's own log, which shows only with {@code --verbose}. */
final class Logging {
  private Logging() {}

  static void configure(boolean verbose) {
    System.setProperty("log4j.defaultInitOverride", "true");
    Logger root = Logger.getRootLogger();
    root.removeAllAppenders();
    root.setLevel(verbose ? Level.INFO : Level.OFF);
    root.addAppender(
        verbose
            ? new ConsoleAppender(
                new PatternLayout("%d{HH:mm:ss.SSS} %-5p %c{1}: %m%n"), ConsoleAppender.SYSTEM_ERR)
            : new NullAppender());
  }
}
