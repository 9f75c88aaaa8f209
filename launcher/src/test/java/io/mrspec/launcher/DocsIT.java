package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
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
 * where {@code ...} stands for anything. It must fail exactly if those show an error. All Java in
 * files must compile, and the pages for plugin authors may have no other.
 */
class DocsIT {
  private static final File ROOT = new File("..");
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^```(\\S*)(?: file=(\\S+))?\\n(.*?)^```$");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\$ ((?:.*\\\\\\n)*.*)\\n((?:(?!\\$ ).*\\n)*)");
  private static final Pattern FAILURE = Pattern.compile("(?m)^(error:|FAILED )");
  private static final Set<String> FOR_PLUGIN_AUTHORS = Set.of("plugins.md", "tables.md");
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
    List<String> sources = new ArrayList<>();
    for (Matcher block = BLOCK.matcher(text); block.find(); ) {
      if (block.group(1).equals("java")
          && (block.group(2) != null || FOR_PLUGIN_AUTHORS.contains(page.getName()))) {
        assertThat(block.group(2)).as("the file of%n%s", block.group(3)).isNotNull();
        sources.add(block.group(2));
      }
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
    if (!sources.isEmpty()) {
      assertPrints(
          "javac -cp \"$(mrspec classpath)\" -d \"$TMPDIR\" " + String.join(" ", sources),
          "",
          folder,
          temporary);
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
    assertThat(outcome.status() != 0)
        .as("whether this failed: $ %s%n%s", command, stderr)
        .isEqualTo(FAILURE.matcher(shown).find());
  }
}
