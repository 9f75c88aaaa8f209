package io.mrspec.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.run.RunFailedException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatusTest {
  private Terminal terminal;
  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    terminal = new Terminal(folder);
    bench = terminal.bench;
    bench.write("in.txt", "1 5\n1 warm\n");
  }

  @Test
  void aRunThatSucceedsHasAllOfRunJsonAndALogThoughItIsQuiet() throws IOException {
    assertThat(
            terminal.run(
                "run word-count -i in.txt -o out -p lowercase=true --quiet --status new/s.json --log=run.log"))
        .isZero();

    ObjectNode status = (ObjectNode) terminal.json("new/s.json");
    ObjectNode record = (ObjectNode) terminal.json("out/_run.json");
    assertThat(status.remove("seconds").asDouble())
        .isGreaterThanOrEqualTo(record.remove("seconds").asDouble());
    assertThat(status).isEqualTo(record);
    assertThat(Instant.parse(status.path("started").asText())).isBefore(Instant.now());
    assertThat(status.toString())
        .contains(
            "\"state\":\"succeeded\",\"error\":null",
            "\"inputs\":[\"in.txt\"]",
            "\"lowercase\":\"true\"",
            "\"inputRecords\":2",
            "part-r-00000");
    assertThat(terminal.printed).isEmpty();
    assertThat(terminal.read("run.log"))
        .contains("count: 2 records in", "count: running as", "INFO  JobSubmitter:");
    assertThat(terminal.read("run.log").lines())
        .allMatch(line -> line.matches("\\d{4}-\\d\\d-\\d\\dT[\\d:.]{12}\\S+ .*"));
    assertThat(bench.names("new")).containsExactly("s.json");
  }

  @ParameterizedTest
  @CsvSource({
    "run temperature-sum -i in.txt -o out, 1, failed, in.txt:2",
    "run word-count -i absent -o out, 2, refused, absent",
    "run word-count -i in.txt -o out --max-bad-records 101%, 2, refused, 101%",
    "run word-count --bogus, 2, refused, --bogus",
    "rnu word-count, 2, refused, rnu"
  })
  void anyOtherEndReplacesTheStatusAndAddsToTheLog(
      String command, int exit, String state, String error) throws IOException {
    bench.write("s.json", "{\"state\": \"succeeded\"}");
    bench.write("run.log", "yesterday\n");

    assertThat(terminal.run(command + " --status s.json --log run.log")).isEqualTo(exit);

    assertThat(terminal.json("s.json").path("state").asText()).isEqualTo(state);
    assertThat(terminal.json("s.json").path("error").asText()).contains(error);
    assertThat(terminal.read("run.log")).startsWith("yesterday\n").contains(error);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--status in.txt",
        "--log ./in.txt",
        "--status data/a.txt",
        "--log data/run.log",
        "--status out/s.json",
        "--status data",
        "--log in.txt/log"
      })
  void neverWritesOverTheInputOrIntoTheOutput(String option) throws IOException {
    bench.write("data/a.txt", "a\n");
    bench.write("s.yaml", "jobs: [{inputs: [{input: data}, {from: input}]}]");

    assertThat(terminal.run("run s.yaml -i in.txt -o out " + option)).isEqualTo(2);

    assertThat(terminal.printed).contains(option.replace(" ", " '"));
    assertThat(terminal.read("in.txt") + terminal.read("data/a.txt")).isEqualTo("1 5\n1 warm\na\n");
    assertThat(bench.names("data")).containsExactly("a.txt");
    assertThat(bench.folder().resolve("out/s.json")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-i in.txt --status out/_run.json",
        "-i absent --status out/s.json",
        "-i absent --log out/log"
      })
  void anEarlierResultIsLeftAsItIs(String options) throws IOException {
    terminal.run("run word-count -i in.txt -o out");
    var names = bench.names("out");
    String record = terminal.read("out/_run.json");

    assertThat(terminal.run("run word-count -o out --overwrite " + options)).isEqualTo(2);

    assertThat(bench.names("out")).isEqualTo(names);
    assertThat(terminal.read("out/_run.json")).isEqualTo(record);
  }

  @Test
  void theJavaApiWritesBoth() throws Exception {
    Pipeline pipeline =
        bench.pipeline("temperature-sum").input("in.txt").status("s.json").log("run.log");

    assertThatThrownBy(pipeline::run).isInstanceOf(RunFailedException.class);
    assertThat(terminal.json("s.json").path("state").asText()).isEqualTo("failed");
    pipeline.maxBadRecords("50%").run();
    assertThat(terminal.json("s.json").path("badRecords").asInt()).isEqualTo(1);
    assertThat(terminal.read("run.log"))
        .containsSubsequence("in.txt:2", "failed", "1 bad record", "succeeded");
  }
}
