package io.mrspec.launcher.cli;

import io.mrspec.launcher.cli.watch.Watch;
import io.mrspec.launcher.cli.watch.WatchFile;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Option;

/** {@code --status} and {@code --log}. They must hold even in a command that can't be parsed. */
final class WatchOptions {
  private static final String STATUS = "--status";
  private static final String LOG = "--log";

  /** Those of {@code jar} that take a value. Its first other word starts the driver's own. */
  private static final Set<String> TAKE_VALUES =
      Set.of(STATUS, LOG, "--conf", "--jars", "--write-spec");

  @Option(
      names = STATUS,
      paramLabel = "FILE",
      description = "Write how the run ended as JSON, however it ends.")
  void status(String file) {}

  @Option(
      names = LOG,
      paramLabel = "FILE",
      description = "Append the console's lines and Hadoop's log, with times.")
  void log(String file) {}

  /** The watch that a command line asks for. Its other words go to {@code others}. */
  static Watch find(String[] args, File workingFolder, List<String> others) {
    Map<String, WatchFile> found = new HashMap<>();
    boolean isOurs = true;
    for (int at = 0; at < args.length; at++) {
      String[] word = args[at].split("=", 2);
      boolean hasValue =
          word.length == 2 || (at + 1 < args.length && !args[at + 1].startsWith("--"));
      if (isOurs && hasValue && (word[0].equals(STATUS) || word[0].equals(LOG))) {
        found.put(
            word[0],
            new WatchFile(word[0], word.length == 2 ? word[1] : args[++at], workingFolder));
        continue;
      }
      if (isOurs && (word[0].equals("--help") || word[0].equals("-h"))) {
        return new Watch();
      }
      others.add(word[word.length - 1]);
      isOurs &=
          !(args[0].equals("jar") && at > 0 && !args[at].startsWith("-") && !isValue(args, at));
    }
    return new Watch(Optional.ofNullable(found.get(STATUS)), Optional.ofNullable(found.get(LOG)));
  }

  private static boolean isValue(String[] args, int at) {
    return TAKE_VALUES.contains(args[at - 1]);
  }
}
