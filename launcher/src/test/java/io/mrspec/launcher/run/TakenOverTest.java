package io.mrspec.launcher.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.report.JobResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TakenOverTest {
  @ParameterizedTest
  @ValueSource(strings = {"[{}]", "[{}, {}]"})
  void aRunThatHasLostItsLockLeavesTheWorkFolderToTheOther(String jobs, @TempDir Path folder)
      throws IOException {
    Workbench bench = new Workbench(folder);
    Path work = folder.resolve(".out.mrspec");
    RunListener takeOver =
        new RunListener() {
          @Override
          public void finished(JobResult job) {
            try {
              Files.deleteIfExists(work.resolve("lock"));
              Files.createDirectories(work.resolve("jobs/of-the-other"));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };

    assertThatThrownBy(
            bench
                    .pipeline(bench.write("s.yaml", "jobs: " + jobs))
                    .input(bench.write("in.txt", "a\n"))
                    .listener(takeOver)
                ::run)
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("another run has taken it");

    assertThat(work.resolve("jobs/of-the-other")).exists();
    assertThat(work.resolve("run/result")).doesNotExist();
    try (Stream<Path> files = Files.walk(work)) {
      assertThat(files).noneMatch(file -> file.endsWith("checkpoint.json"));
    }
  }
}
