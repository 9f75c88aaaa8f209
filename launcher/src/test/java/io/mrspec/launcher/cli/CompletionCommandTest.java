package io.mrspec.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionCommandTest {
  private static final String PRESS_TAB =
      """
      source ./script
      compopt() { options=$*; }
      COMP_WORDS=(mrspec "$@") COMP_CWORD=$# COMP_LINE="mrspec $*"
      _complete_mrspec
      echo "${COMPREPLY[*]:-$options}"
      """;

  @Test
  void knowsEveryCommandThatTheHelpLists(@TempDir File folder) {
    List<String> names =
        Pattern.compile("(?m)^  ([a-z]+)  ")
            .matcher(printedBy("--help", folder))
            .results()
            .map(match -> match.group(1))
            .toList();
    String script = printedBy("completion", folder);
    assertThat(names)
        .contains("run")
        .allMatch(name -> script.contains("function _picocli_mrspec_" + name + "()"));
  }

  @ParameterizedTest
  @CsvSource({
    "ru, run",
    "run --overw, --overwrite",
    "run word-i, word-initials",
    "run word-count -i bo, -o default"
  })
  void bashCompletesCommandsOptionsAndPipelinesAndElseFileNames(
      String typed, String offered, @TempDir File folder) throws IOException {
    Files.writeString(new File(folder, "script").toPath(), printedBy("completion", folder));
    List<String> command = new ArrayList<>(List.of("bash", "-c", PRESS_TAB, "bash"));
    Collections.addAll(command, typed.split(" "));

    Process bash = new ProcessBuilder(command).directory(folder).redirectErrorStream(true).start();

    assertThat(bash.getInputStream()).hasContent(offered);
  }

  private static String printedBy(String command, File folder) {
    StringWriter printed = new StringWriter();
    PrintWriter out = new PrintWriter(printed);
    assertThat(new Commands(out, out, folder).execute(command)).isZero();
    return printed.toString();
  }
}
