package io.mrspec.launcher.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mrspec.launcher.Workbench;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs commands in a folder, and keeps all that the last one printed. */
final class Terminal {
  final Workbench bench;
  String printed = "";

  Terminal(Path folder) {
    bench = new Workbench(folder);
  }

  /** Takes words with spaces between, and returns the exit status. */
  int run(String command) {
    StringWriter text = new StringWriter();
    PrintWriter both = new PrintWriter(text, true);
    int status = new Commands(both, both, bench.folder().toFile()).execute(command.split(" "));
    printed = text.toString();
    Logging.configure(false);
    return status;
  }

  String read(String file) throws IOException {
    return Files.readString(bench.folder().resolve(file));
  }

  JsonNode json(String file) throws IOException {
    return new ObjectMapper().readTree(read(file));
  }
}
