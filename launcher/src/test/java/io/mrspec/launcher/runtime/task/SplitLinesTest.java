package io.mrspec.launcher.runtime.task;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitLinesTest {
  private static final String NAME = "in @1.txt";

  @TempDir Path folder;
  private final List<String> badPlaces = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(
      strings = {"", ", input-format: org.apache.hadoop.mapreduce.lib.input.TextInputFormat"})
  void badRecordsOfEverySplitHaveTheirFilesLineNumbers(String format) throws Exception {
    pipeline(format, 37).maxBadRecords(100).run();

    assertThat(Files.readAllLines(folder.resolve("out/_rejected")))
        .map(row -> row.replaceAll("\tthe bytes.*", ""))
        .containsExactlyInAnyOrderElementsOf(badPlaces);
  }

  @Test
  void aFailureInALateSplitNamesTheFilesLine() throws IOException {
    Pipeline pipeline = pipeline("", 901);

    assertThatThrownBy(pipeline::run).hasMessageContaining(NAME + ":901:");
  }

  private Pipeline pipeline(String format, int badEvery) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int line = 1; line <= 1000; line++) {
      text.append(line % badEvery == 0 ? "\377" : "a").append(line % 3 == 0 ? "\r\n" : "\n");
      if (line % badEvery == 0) {
        badPlaces.add(NAME + "\t" + line);
      }
    }
    Workbench bench = new Workbench(folder);
    return bench
        .pipeline(bench.write("spec.yaml", "jobs: [{mapper: words" + format + "}]"))
        .input(bench.write(NAME, text.toString().getBytes(ISO_8859_1)))
        .noCheck()
        .set(FileInputFormat.SPLIT_MAXSIZE, "301");
  }
}
