package io.mrspec.launcher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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

  @ParameterizedTest
  @CsvSource({
    "ru, run",
    "run --overw, --overwrite",
    "run word-i, word-initials",
    "run word-count -i bo, -o default"
  })
  void bashCompletesCommandsOptionsAndPipelinesAndElseFileNames(
      String typed, String offered, @TempDir File folder) throws IOException {
    try (PrintWriter script = new PrintWriter(new File(folder, "script"), UTF_8)) {
      assertThat(new Commands(script, script, folder).execute("completion")).isZero();
    }
    List<String> command = new ArrayList<>(List.of("bash", "-c", PRESS_TAB, "bash"));
    Collections.addAll(command, typed.split(" "));

    Process bash = new ProcessBuilder(command).directory(folder).redirectErrorStream(true).start();

    assertThat(bash.getInputStream()).hasContent(offered);
  }
}
