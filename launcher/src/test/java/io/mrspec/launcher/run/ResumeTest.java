package io.mrspec.launcher.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResumeTest {
  private static final String SPEC =
      """
      params: {lowercase: {default: false}}
      jobs:
        - {name: count, mapper: {use: words, lowercase: "${params.lowercase}"}, reducer: sum, files: [side.txt]}
        - name: loop
          mapper: fixtures.safety.Faults$WhenTold
          repeat: {max: 3}
          conf: {round: "${round}"}
      """;

  private Workbench bench;
  private Pipeline pipeline;

  @BeforeEach
  void failInTheThirdRound(@TempDir File folder) throws IOException {
    bench = new Workbench(folder.toPath());
    bench.write("side.txt", "side");
    bench.write("classes/note.txt", "code");
    pipeline =
        bench
            .pipeline(bench.write("spec.yaml", SPEC))
            .input(bench.write("in.txt", "a A a"))
            .jar("classes")
            .noCheck()
            .set("fault.file", new File(folder, bench.write("fault", "3")).getPath());
    assertThatThrownBy(pipeline::run)
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("round 3", "told to fail", "--resume");
    bench.write("fault", "");
  }

  @Test
  void reusesFinishedJobsAndRoundsAndLeavesNothingBehind() throws Exception {
    RunResult result = pipeline.resume().run();
    assertThat(result.jobs()).map(JobResult::reused).containsExactly(true, true, true, false);
    assertThat(result.job("count").counter(TaskCounter.MAP_OUTPUT_RECORDS)).isEqualTo(3);
    assertThat(bench.output()).containsExactly("A\t1", "a\t2");
    assertThat(bench.names("")).noneMatch(name -> name.startsWith("."));
  }

  @Test
  void aCheckpointOfTheFirstReleaseIsReadAndItsJobRunsAgain() throws Exception {
    try (var files = Files.walk(bench.folder().resolve(".out.mrspec"))) {
      for (var file : files.filter(path -> path.endsWith("checkpoint.json")).toList()) {
        Files.writeString(
            file,
            Files.readString(file)
                .replaceFirst("\"fingerprint\":\\{[^}]*}", "\"fingerprint\":\"00\""));
      }
    }

    assertThat(pipeline.resume().run().jobs()).map(JobResult::reused).containsOnly(false);
  }

  @Test
  void aJobThatIsNotReusedSaysWhy() throws Exception {
    List<String> notes = new ArrayList<>();
    bench.write("side.txt", "another");

    pipeline
        .resume()
        .listener(
            new RunListener() {
              @Override
              public void note(String message) {
                notes.add(message);
              }
            })
        .run();

    assertThat(notes)
        .containsExactly(
            "job 'count' is not reused: its side files have changed",
            "job 'loop' is not reused: a job that it waits for ran again");
  }

  @Test
  void rerunsOnlyTheJobWhoseSettingChanged() throws Exception {
    assertThat(pipeline.set("loop:any", "thing").resume().run().jobs())
        .map(JobResult::reused)
        .containsExactly(true, false, false, false);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "not asked",
        "parameter",
        "setting",
        "encoding",
        "spec",
        "input",
        "time",
        "side file",
        "classes",
        "kept files"
      })
  void neverReusesAStaleJob(String change) throws Exception {
    switch (change) {
      case "parameter" -> pipeline.param("lowercase", "true");
      case "setting" -> pipeline.set("any", "thing");
      case "encoding" -> pipeline.encoding(StandardCharsets.ISO_8859_1);
      case "spec" ->
          bench.write("spec.yaml", SPEC.replace("reducer: sum", "reducer: sum, sort: reversed"));
      case "input" -> pipeline.input(bench.write("more.txt", "b"));
      case "time" ->
          Files.setLastModifiedTime(bench.folder().resolve("in.txt"), FileTime.fromMillis(0));
      case "side file" -> bench.write("side.txt", "another");
      case "classes" -> bench.write("classes/note.txt", "other code");
      case "kept files" -> deleteKeptRecords();
      default -> {}
    }
    assertThat((change.equals("not asked") ? pipeline : pipeline.resume()).run().jobs())
        .map(JobResult::reused)
        .containsOnly(false);
  }

  private void deleteKeptRecords() throws IOException {
    try (var files = Files.walk(bench.folder().resolve(".out.mrspec"))) {
      for (var file : files.filter(path -> path.getParent().endsWith("records")).toList()) {
        Files.delete(file);
      }
    }
  }
}
