package io.mrspec.launcher.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * How a program is started. Streaming splits its line at every quote, starts it in this process's
 * own folder, and changes the mode of a script, which here is the user's own file. So it is given a
 * shell that does nothing but enter the side files' folder and become the program.
 *
 * @param folder where the side files are
 */
record Launch(List<String> words, File folder) {
  private static final int MAX_FIRST_LINE_BYTES = 256;

  /**
   * For Streaming. Each byte is an escape of {@code printf}, so that no one but the shell reads it.
   */
  String line() throws IOException {
    String script =
        "cd "
            + quoted(folder.getPath())
            + " && exec "
            + program().stream().map(Launch::quoted).collect(Collectors.joining(" "));
    StringBuilder line = new StringBuilder("/bin/sh -c 'eval \"$(printf \"$1\")\"' sh ");
    for (byte each : script.getBytes(UTF_8)) {
      line.append('\\').append(Integer.toOctalString(0x200 | (each & 0xFF)).substring(1));
    }
    return line.toString();
  }

  /** A word that a message speaks of, and that looks like a file's name but is none. */
  Optional<String> missingFileIn(String message) {
    return words.stream()
        .filter(
            word ->
                word.matches("[\\w.-][\\w./-]*\\.[a-zA-Z]\\w*") && !new File(folder, word).exists())
        .filter(message::contains)
        .findFirst();
  }

  /** As in Streaming, a side file comes before the PATH, and need not be marked as a program. */
  private List<String> program() throws IOException {
    File file = new File(folder, words.get(0));
    if (words.get(0).startsWith("/") || !file.isFile()) {
      return words;
    }
    List<String> all = new ArrayList<>();
    try (InputStream in = Files.newInputStream(file.toPath())) {
      String start =
          new String(in.readNBytes(MAX_FIRST_LINE_BYTES), UTF_8).replaceFirst("^\uFEFF", "");
      if (start.startsWith("#!")) {
        all.addAll(
            List.of(start.substring(2).lines().findFirst().orElse("").strip().split("\\s+", 2)));
      } else if (start.indexOf('\0') < 0) {
        all.add("/bin/sh");
      }
    }
    all.add(file.getPath());
    all.addAll(words.subList(1, words.size()));
    return all;
  }

  private static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}
