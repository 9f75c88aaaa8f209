package io.mrspec.launcher.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalInt;

/** Asks whether standard error is a terminal that can draw. */
final class Terminal {
  private static final int DEFAULT_COLUMNS = 80;

  private Terminal() {}

  /** Its width, if it is one. In a pipe this starts no process. */
  static OptionalInt columns() {
    if (System.getenv().getOrDefault("TERM", "dumb").equals("dumb") || !hasConsole()) {
      return OptionalInt.empty();
    }
    try {
      // Java's console says nothing of standard error, nor of the width.
      Process stty =
          new ProcessBuilder("sh", "-c", "stty size <&2 2>/dev/null")
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      try (InputStream out = stty.getInputStream()) {
        String size = new String(out.readAllBytes(), UTF_8).strip();
        int columns = Integer.parseInt(size.substring(size.indexOf(' ') + 1));
        return OptionalInt.of(columns > 0 ? columns : DEFAULT_COLUMNS);
      }
    } catch (IOException | NumberFormatException notATerminal) {
      return OptionalInt.empty();
    }
  }

  @SuppressWarnings("SystemConsoleNull") // where Java always has a console, stty decides
  private static boolean hasConsole() {
    return System.console() != null;
  }
}
