package io.mrspec.launcher.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.report.RunTotals;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryTest {
  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) {
    bench = new Workbench(folder);
  }

  @Test
  void givesRecordsAndTheCombinersSavingAndEndsWithTheResult() throws Exception {
    RunResult run =
        bench.pipeline("word-initials").input(bench.write("in.txt", "a an b\n".repeat(1000))).run();
    assertThat(summary(run))
        .containsExactly(
            "count: 1,000 records in, 3 out",
            "  the combiner saved 2,997 of 3,000 mapped records (99.9%)",
            "initials: 3 records in, 2 out",
            "Result: " + bench.folder().toRealPath().resolve("out"));
  }

  @Test
  void givesAMapOnlyJobsOutputAndTheUsersCounters() throws Exception {
    String spec =
        bench.write(
            "spec.yaml",
            "jobs: [{name: copy, mapper: fixtures.report.CountingMapper, reducers: 0}]");
    RunResult run = bench.pipeline(spec).input(bench.write("in.txt", "a\n\033b\na\n")).run();
    assertThat(summary(run))
        .hasSize(4)
        .startsWith("copy: 3 records in, 3 out", "  lines/�b: 1", "  lines/a: 2");
  }

  @Test
  void givesBadRecordsAndMissingValues() throws Exception {
    String input = bench.write("in.txt", "1 5\n1 warm\n1 NA\n2 NA\n");
    assertThat(summary(bench.pipeline("temperature-sum").input(input).maxBadRecords(1).run()))
        .contains("  1 bad record set aside in _rejected", "  2 missing values left out");
  }

  @Test
  void manyRoundsTakeOneEntryAndAClustersResultKeepsItsAddress() {
    List<JobResult> rounds =
        IntStream.rangeClosed(1, 500)
            .mapToObj(
                round ->
                    new JobResult(
                        "rank",
                        round,
                        "job_" + round,
                        true,
                        1,
                        Map.of("ranks", Map.of("MOVED", 500L - round)),
                        List.of(0L)))
            .toList();
    var output = new org.apache.hadoop.fs.Path("ftp://name:secret@localhost:21/my ranks");
    assertThat(
            summary(
                new RunResult(
                    "ranks",
                    rounds,
                    List.of(),
                    List.of(),
                    output,
                    output,
                    new RunTotals(1, 1, Long.MAX_VALUE))))
        .containsExactly(
            "rank: 0 records in, 0 out in the last of 500 rounds (reused)",
            "  ranks/MOVED: 0",
            "Result: ftp://localhost:21/my ranks");
  }

  private static List<String> summary(RunResult run) {
    StringWriter printed = new StringWriter();
    Summary.print(run, new PrintWriter(printed));
    return printed.toString().lines().toList();
  }
}
