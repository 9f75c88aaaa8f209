package io.mrspec.launcher.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Keeps the last lines that a program wrote to its standard error, but for its counters. */
final class ErrorTail extends OutputStream {
  private static final int MAX_LINES = 20;
  private static final int MAX_LINE_BYTES = 500;

  private final String reporterPrefix;
  private final Deque<String> lines = new ArrayDeque<>();
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  ErrorTail(String reporterPrefix) {
    this.reporterPrefix = reporterPrefix;
  }

  @Override
  public synchronized void write(int next) {
    if (next != '\n') {
      if (line.size() < MAX_LINE_BYTES) {
        line.write(next);
      }
      return;
    }
    String text = line.toString(UTF_8).stripTrailing();
    line.reset();
    if (!text.isEmpty() && !text.startsWith(reporterPrefix)) {
      lines.add(text);
    }
    if (lines.size() > MAX_LINES) {
      lines.remove();
    }
  }

  synchronized List<String> lines() {
    write('\n');
    return List.copyOf(lines);
  }
}
