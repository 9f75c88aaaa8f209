package io.mrspec.launcher.cli;

import io.mrspec.launcher.cli.report.ConsoleListener;
import io.mrspec.launcher.plan.Catalogue;
import io.mrspec.launcher.plan.UserCode;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that every command has. */
final class CommonOptions {
  @Option(
      names = "--jars",
      paramLabel = "PATHS",
      split = ",",
      description =
          "Your jars, .java files, and folders of those or of classes, with commas between.")
  List<String> jars = new ArrayList<>();

  @Option(names = "--verbose", description = "Show Hadoop's own log, and stack traces.")
  boolean verbose;

  @Option(names = "--quiet", description = "Show only errors, warnings and skipped lines.")
  boolean quiet;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  Catalogue catalogue(File workingFolder) {
    return new Catalogue(new UserCode(jars, workingFolder));
  }

  ConsoleListener.Detail detail() {
    if (quiet) {
      return ConsoleListener.Detail.QUIET;
    }
    return verbose ? ConsoleListener.Detail.VERBOSE : ConsoleListener.Detail.NORMAL;
  }
}
