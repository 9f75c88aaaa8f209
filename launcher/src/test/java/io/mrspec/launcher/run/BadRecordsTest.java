package io.mrspec.launcher.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunTotals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadRecordsTest {
  private static final String TWICE =
      "jobs: [{use: temperature-sum, publish: a}, {use: temperature-average, from: input, publish: b}]";

  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    bench = new Workbench(folder);
    bench.write("in.txt", "1 5\n".repeat(98) + "1 warm\n1 warm\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        TWICE,
        "jobs: [{use: temperature-sum, inputs: [{from: input}, {input: ./in.txt}]}]"
      })
  void aLineThatIsReadAgainIsCountedAndListedOnce(String spec) throws Exception {
    Pipeline pipeline = bench.pipeline(bench.write("s.yaml", spec)).input("in.txt").overwrite();

    assertThatThrownBy(pipeline.maxBadRecords("1.9%")::run)
        .hasMessageContainingAll("2 bad records", "allows 1 (1.9% of 100 records)", "in.txt:99");
    for (String limit : List.of("2", "2%")) {
      RunTotals totals = pipeline.maxBadRecords(limit).run().totals();

      assertThat(List.of(totals.inputRecords(), totals.badRecords())).containsExactly(100L, 2L);
      assertThat(Files.readAllLines(bench.folder().resolve("out/_rejected")))
          .map(line -> line.split("\t", -1)[1])
          .containsExactly("99", "100");
    }
  }

  @Test
  void linesThatNoMapperGotAreRecordsOfTheInputToo() throws Exception {
    bench.write("bytes.txt", new byte[] {'a', '\n', (byte) 0xE9, '\n'});

    assertThat(
            bench
                .pipeline(bench.write("s.yaml", "jobs: [{}]"))
                .input("bytes.txt")
                .maxBadRecords("50%")
                .run()
                .totals()
                .inputRecords())
        .isEqualTo(2);
  }

  @Test
  void aHigherLimitReusesTheJobAndALowerOneStillHolds() throws Exception {
    Pipeline pipeline = bench.pipeline("temperature-sum").input("in.txt").resume();

    assertThatThrownBy(pipeline.maxBadRecords("1%")::run).hasMessageContaining("--resume");
    assertThatThrownBy(pipeline.maxBadRecords(0)::run).hasMessageContaining("allows 0");
    assertThat(pipeline.maxBadRecords(2).run().jobs()).allMatch(JobResult::reused);
    assertThat(Files.readAllLines(bench.folder().resolve("out/_rejected"))).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "%", "-1", "-1%", "1.5", "0,1%", "100.1%", "1e2%"})
  void refusesAnyOtherLimit(String limit) {
    assertThatThrownBy(() -> Pipeline.of("select").maxBadRecords(limit))
        .isInstanceOf(SpecException.class);
  }
}
