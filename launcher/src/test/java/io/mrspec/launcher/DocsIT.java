package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Does what each page of the manual shows. A block marked {@code file=NAME} is written to that
 * file, or must equal it if it is in {@code examples/}. In a {@code console} block each {@code $}
 * line is run, and must print the lines after it, where {@code ...} stands for anything. It must
 * fail exactly if those show an error. All Java in files must compile, and the pages for plugin
 * authors may have no other. A jar that a page fetches with Maven is taken from the tests' class
 * path.
 */
class DocsIT {
  private static final File ROOT = new File("..");
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^```(\\S*)(?: file=(\\S+))?\\n(.*?)^```$");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\$ ((?:.*\\\\\\n)*.*)\\n((?:(?!\\$ ).*\\n)*)");
  private static final Pattern FAILURE = Pattern.compile("(?m)^(error:|FAILED )");
  private static final Set<String> FOR_PLUGIN_AUTHORS =
      Set.of("plugins.md", "row-api.md", "fast-parts.md");
  private static final Pattern FETCH =
      Pattern.compile("mvn dependency:copy -Dartifact=\\S+:(\\S+):(\\S+) -DoutputDirectory=lib");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)]+))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

  /** {@code -Dpages=REGEX} picks some by their file names. */
  static Stream<File> pages() {
    return Stream.concat(
            Stream.of(new File(ROOT, "README.md"), new File(ROOT, "CHANGELOG.md")),
            Arrays.stream(new File(ROOT, "docs").listFiles((folder, name) -> name.endsWith(".md")))
                .sorted())
        .filter(page -> page.getName().matches(System.getProperty("pages", ".*")));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToPagesAndHeadings(File page) throws IOException {
    String prose = BLOCK.matcher(Files.readString(page.toPath())).replaceAll("");
    for (Matcher link = LINK.matcher(prose); link.find(); ) {
      File target = link.group(1).isEmpty() ? page : new File(page.getParentFile(), link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(anchorsOf(target)).as("%s in %s", link.group(), page).contains(link.group(2));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void doesWhatThePageShows(File page, @TempDir File folder, @TempDir File temporary)
      throws Exception {
    String text = Files.readString(page.toPath());
    for (Matcher fetch = FETCH.matcher(text); fetch.find(); ) {
      copyToLib(fetch.group(1) + "-" + fetch.group(2) + ".jar", folder);
    }
    FileUtils.copyDirectoryToDirectory(new File(ROOT, "examples"), folder);
    List<String> sources = new ArrayList<>();
    for (Matcher block = BLOCK.matcher(text); block.find(); ) {
      if (block.group(1).equals("java")
          && (block.group(2) != null || FOR_PLUGIN_AUTHORS.contains(page.getName()))) {
        assertThat(block.group(2)).as("the file of%n%s", block.group(3)).isNotNull();
        sources.add(block.group(2));
      }
      if (block.group(2) != null && block.group(2).startsWith("examples/")) {
        assertThat(new File(ROOT, block.group(2))).content().isEqualTo(block.group(3));
      } else if (block.group(2) != null) {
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
          "javac -cp \"$(mrspec classpath):lib/*\" -d \"$TMPDIR\" " + String.join(" ", sources),
          "",
          folder,
          temporary);
    }
  }

  private static List<String> anchorsOf(File page) throws IOException {
    return HEADING
        .matcher(Files.readString(page.toPath()))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\p{L}\\d _-]", "").replace(' ', '-'))
        .toList();
  }

  private static void copyToLib(String jar, File folder) throws IOException {
    Path found =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of)
            .filter(entry -> entry.endsWith(jar))
            .findFirst()
            .orElseThrow(() -> new AssertionError(jar + " is no dependency of the tests"));
    Files.copy(found, Files.createDirectories(folder.toPath().resolve("lib")).resolve(jar));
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
