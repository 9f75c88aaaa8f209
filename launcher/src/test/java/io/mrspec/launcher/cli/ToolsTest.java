package io.mrspec.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import fixtures.checks.Specs;
import fixtures.rows.Stations;
import io.mrspec.launcher.Workbench;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.apache.hadoop.io.IntWritable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that show, try and test a pipeline. */
class ToolsTest {
  private static final String TOTALS =
      "name: totals, mapper: ~Mappers$Ints, combiner: ~Reducers$Sum, reducer: ~Reducers$Sum";

  private Workbench bench;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    bench = new Workbench(folder);
    bench.write("in.txt", Specs.SCORES);
  }

  @Test
  void checkSaysWhatItTried() throws IOException {
    assertThat(mrspec(0, "check", spec(TOTALS), "-i", "in.txt"))
        .isEqualTo("job 'totals': tried on all of its input, 9 records\nNo fault found.\n");
    assertThat(mrspec(0, "check", spec(TOTALS))).contains("give -i PATH for the rest");
    assertThat(mrspec(2, "check", spec(TOTALS.replace("Sum", "Mean")), "-i", "in.txt"))
        .startsWith("error: spec.yaml:2: job 'totals': combiner");
  }

  @Test
  void aNewcomersMistakesAreToldTheirCure() throws IOException {
    assertThat(mrspec(2, "aggregate", "-i", "in.txt")).contains("'mrspec run aggregate'");
    assertThat(mrspec(0, "run", "word-count", "-i", "in.txt", "-o", "words.csv"))
        .contains("warning: the output will be a folder");
    assertThat(mrspec(0, "run", "select", "-i", bench.write("in.csv", "a\n1\n"), "-o", "rows.xlsx"))
        .contains("warning: the output will be a folder", ".jsonl");
    assertThat(mrspec(2, "run", "select", "--where", "a")).contains("write -p where=VALUE");
    assertThat(mrspec(2, "run", "select", "--overwite")).contains("did you mean '--overwrite'");
    assertThat(mrspec(2, "check", "aggregate", "-p", "group=a")).contains("'mrspec list PIPELINE'");
    String counts = "mapper: ~Mappers$Ints, combiner: %1$s, reducer: %1$s";
    assertThat(mrspec(2, "check", spec(counts.formatted("sum")))).contains("'int-sum'");
    assertThat(mrspec(0, "check", spec(counts.formatted("int-sum")), "-i", "in.txt"))
        .contains("No fault found.");
  }

  @Test
  void explainShowsClassesTypesAndFastPaths() throws IOException {
    assertThat(mrspec(0, "explain", "word-initials"))
        .contains("job count", "(Text, LongWritable)", "same-initial", "sum-table", "radix-sort");
    assertThat(mrspec(0, "explain", "word-count", "--no-combiner")).doesNotContain("sum-table");
    JsonNode job =
        new ObjectMapper()
            .readTree(mrspec(0, "explain", spec(TOTALS), "--format", "json", "-D", "a=\"b\""))
            .at("/jobs/0");
    assertThat(job.at("/reducer/class").asText()).isEqualTo("fixtures.checks.Reducers$Sum");
    assertThat(job.at("/types/map-value").asText()).isEqualTo(IntWritable.class.getName());
    assertThat(job.at("/conf/a").asText()).isEqualTo("\"b\"");
  }

  @Test
  void explainKeepsUsersTextOutOfMermaidsSyntaxAndOffTheTerminal() throws IOException {
    String spec = spec("name: end, input: \"a\\\"]<b>\\e.txt\"", "files: [{from: end, as: side}]");
    assertThat(mrspec(0, "explain", spec, "--format", "mermaid"))
        .contains(
            "input1[(\"a#34;#93;#60;b#62;#92;u001B.txt\")]",
            "job1 -.->|\"side\"| job2",
            "job1[\"end<br/>");
    assertThat(mrspec(0, "explain", spec)).contains("\\u001B.txt").doesNotContain("\u001B");
  }

  @Test
  void previewShowsEachStageAndWritesNothing() throws IOException {
    assertThat(mrspec(0, "preview", spec(TOTALS + ", reducers: 2"), "-i", "in.txt", "--rows", "3"))
        .containsSubsequence(
            "mapped by Ints: 9 records",
            "and 6 more",
            "combined by Sum: 3 records",
            "partitioned and sorted",
            "reducer  key",
            "grouped: 3 groups",
            "[37]",
            "reduced by Sum");
    assertThat(bench.names("")).containsExactly("in.txt", "spec.yaml");
  }

  @Test
  void previewAlignsWideCharactersWithinAHundredColumns() throws IOException {
    bench.write("in.txt", "道可道 1\nway 2\n");
    assertThat(mrspec(0, "preview", spec(TOTALS), "-i", "in.txt"))
        .contains("    道可道  1\n    way     2\n");
    bench.write("in.txt", "道".repeat(200) + " 1\n");
    assertThat(mrspec(0, "preview", spec(TOTALS), "-i", "in.txt"))
        .contains("道...")
        .satisfies(
            text ->
                assertThat(text.replace("道", "##").lines()).allMatch(line -> line.length() <= 100));
  }

  @Test
  void previewShowsRowsOfSeveralMappers() throws IOException {
    bench.write(
        "spec.yaml",
        Stations.TWO_MAPPERS.formatted(
            bench.write("table.csv", Stations.TABLE), bench.write("lines.txt", Stations.LINES)));
    assertThat(mrspec(0, "preview", "spec.yaml"))
        .containsPattern("(?s)reduced by write-rows.*station +count.*Oslo +2 +2 +1 +-1\\.5 +2\\.5");
  }

  @Test
  void previewFailsWhereTheRunWould() throws IOException {
    bench.write("in.txt", "a 1\nb two\n");
    assertThat(mrspec(1, "preview", spec(TOTALS), "-i", "in.txt"))
        .contains("mapped by Ints: 1 record", "in.txt:2", "NumberFormatException");
    assertThat(mrspec(2, "preview", spec(TOTALS))).contains("there is no input");
  }

  @Test
  void testShowsADiffForEachTestThatFails() throws Exception {
    bench.write(
        "spec.yaml",
        Specs.of(TOTALS)
            + """
        tests:
          - {name: right, input: [a 1, a 2], output: ["a\\t3"]}
          - {name: wrong, input: [a 1, b 2], output: ["a\\t1", "b\\t7"]}
          - {name: spaces, input: [a 1], output: [a 1]}
          - {name: throws, input: [a one], output: []}
        """);
    assertThat(mrspec(1, "test", "spec.yaml"))
        .containsSubsequence(
            "passed  right",
            "FAILED  wrong (spec.yaml:5)",
            "  a\t1",
            "- b\t7",
            "+ b\t2",
            "Only white space differs",
            "failed: input.txt:1",
            "1 passed, 3 failed");
    assertThatThrownBy(bench.pipeline("spec.yaml").test()::requirePassed)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("- b\t7");
    assertThat(bench.names("")).containsExactly("in.txt", "spec.yaml");
  }

  private String spec(String... jobs) throws IOException {
    return bench.write("spec.yaml", Specs.of(jobs));
  }

  private String mrspec(int status, String... args) {
    StringWriter text = new StringWriter();
    PrintWriter both = new PrintWriter(text, true);
    assertThat(new Commands(both, both, bench.folder().toFile()).execute(args))
        .as(text::toString)
        .isEqualTo(status);
    return text.toString();
  }
}
