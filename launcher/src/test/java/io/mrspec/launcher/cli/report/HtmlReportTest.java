package io.mrspec.launcher.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import fixtures.report.NoRoomForReports;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.Planner;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.report.RunTotals;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
  private Workbench bench;

  @BeforeEach
  void open(@TempDir File folder) {
    bench = new Workbench(folder.toPath());
  }

  @Test
  void showsPartsStagesReducersAndTheResult() throws Exception {
    bench.pipeline("word-count-by-letter").input(bench.write("in.txt", "a b a h\n")).run();
    assertThat(page())
        .contains("partitioner</span> by-letter", "Reads in.txt (8 B); publishes the result")
        .contains("Mapped: 4", "Combined: 3", "The combiner saved 1 of 4 mapped records (25.0%)")
        .contains("Reducer 0: 2", "Reducer 1: 1", "Reducer 3: 0", "MAP_INPUT_RECORDS")
        .contains("<td>a</td><td>2</td>")
        .doesNotContain("<script", "http:", "https:", "Skewed");
  }

  @Test
  void countsNotesButQuotesNoInputOrSetting() throws Exception {
    bench
        .pipeline("temperature-sum")
        .input(bench.write("in.txt", "month temp\n1 5\n1 confidential\n"))
        .maxBadRecords(1)
        .set("fs.some.key", "confidential")
        .run();
    assertThat(page())
        .contains("printed 1 note about", "1 bad record set aside")
        .doesNotContain("month temp", "confidential", "fs.some.key");
  }

  @Test
  void showsAWarningWithoutItsEvidence() throws Exception {
    String spec =
        """
        jobs:
          - mapper: org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper
            reducers: 4
            output-format: org.apache.hadoop.mapreduce.lib.output.NullOutputFormat
        """;
    RunResult run =
        bench
            .pipeline(bench.write("spec.yaml", spec))
            .input(bench.write("in.txt", "confidential\n".repeat(5000)))
            .run();
    assertThat(run.warnings()).singleElement().asString().contains("confidential");
    assertThat(page()).contains("most of the records [balance]").doesNotContain("confidential");
  }

  @Test
  void staysSmallWithManyRoundsAndReducersAndStillShowsTheSkew() throws Exception {
    Plan plan =
        bench.pipeline("word-count").input(bench.write("in.txt", "a\n")).plan(Planner.Purpose.RUN);
    List<Long> loads = new ArrayList<>(Collections.nCopies(5000, 10L));
    loads.set(4321, 900_000L);
    List<JobResult> rounds =
        IntStream.rangeClosed(1, 1000)
            .mapToObj(
                round -> new JobResult("count", round, "job_" + round, false, 1, Map.of(), loads))
            .toList();
    List<String> messages =
        IntStream.range(0, 5000).mapToObj(number -> "message " + number).toList();
    Path folder = new Path(bench.folder().toUri());

    String page =
        HtmlReport.render(
            plan,
            new RunResult(
                "words", rounds, messages, messages, folder, folder, new RunTotals(1, 1, 0)),
            Secrets.NONE,
            folder.getFileSystem(plan.conf()),
            folder);

    assertThat(page)
        .hasSizeLessThan(100_000)
        .contains(
            "1,000 rounds",
            "Skewed",
            "reducer 4321",
            "Reducer 4300–4324: 900,000",
            "4,950 more warnings");
  }

  @Test
  void aReportThatCannotBeWrittenCostsOnlyAWarning() throws Exception {
    StringWriter printed = new StringWriter();
    bench
        .pipeline("word-count")
        .input(bench.write("in.txt", "a\n"))
        .set("fs.full.impl", NoRoomForReports.class.getName())
        .output("full://" + bench.folder().resolve("out"))
        .listener(new ConsoleListener(new PrintWriter(printed), ConsoleListener.Detail.QUIET))
        .run();
    assertThat(bench.output()).containsExactly("a\t1");
    assertThat(bench.names("out")).contains("_SUCCESS").doesNotContain("_report.html");
    assertThat(printed.toString()).contains("warning: the result has no _report.html", "No space");
  }

  private String page() throws IOException {
    return Files.readString(bench.folder().resolve("out").resolve("_report.html"));
  }
}
