package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Does what each page of the manual shows. A block marked {@code file=NAME} is written to that
 * file. In a {@code console} block each {@code $} line is run, and must print the lines after it,
 * where {@code ...} stands for anything.
 */
class DocsIT {
  private static final File ROOT = new File("..");
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^```(\\S*)(?: file=(\\S+))?\\n(.*?)^```$");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\$ ((?:.*\\\\\\n)*.*)\\n((?:(?!\\$ ).*\\n)*)");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)");

  static Stream<File> pages() {
    return Stream.concat(
        Stream.of(new File(ROOT, "README.md")),
        Arrays.stream(new File(ROOT, "docs").listFiles((folder, name) -> name.endsWith(".md")))
            .sorted());
  }

  @ParameterizedTest
  @MethodSource("pages")
  void doesWhatThePageShows(File page, @TempDir File folder, @TempDir File temporary)
      throws Exception {
    String text = Files.readString(page.toPath());
    LINK.matcher(text)
        .results()
        .forEach(link -> assertThat(new File(page.getParentFile(), link.group(1))).exists());
    for (Matcher block = BLOCK.matcher(text); block.find(); ) {
      if (block.group(2) != null) {
        new Workbench(folder.toPath()).write(block.group(2), block.group(3));
      } else if (block.group(1).equals("console")) {
        for (Matcher command = COMMAND.matcher(block.group(3)); command.find(); ) {
          assertPrints(
              command.group(1).replace("./mrspec ", "mrspec "),
              command.group(2),
              folder,
              temporary);
        }
      }
    }
  }

  private static void assertPrints(String command, String shown, File folder, File temporary)
      throws Exception {
    File errors = new File(temporary, "errors");
    Installed.Outcome outcome =
        Installed.Outcome.of(
            Installed.shell(command, folder, temporary).redirectError(errors).start());
    String stderr = Files.readString(errors.toPath());
    String pattern =
        shown
            .lines()
            .map(
                line ->
                    line.strip().equals("...")
                        ? "(?s:.*)"
                        : Pattern.quote(line.stripTrailing()).replace("...", "\\E.*\\Q")
                            + "[ \\t]*\\n")
            .collect(Collectors.joining());
    // A page shows the messages only where they are its point.
    assertThat(List.of(outcome.text(), stderr + outcome.text(), outcome.text() + stderr))
        .as("$ %s%n%s", command, shown)
        .anyMatch(printed -> printed.matches(pattern));
    assertThat(outcome.status() == 0 || shown.matches("(?is).*(error|fail).*"))
        .as("$ %s%n%s", command, stderr)
        .isTrue();
  }
}
