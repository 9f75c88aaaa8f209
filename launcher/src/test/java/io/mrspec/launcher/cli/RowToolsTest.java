package io.mrspec.launcher.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.mrspec.launcher.Workbench;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What explain, preview, test and the report make of rows. */
final class RowToolsTest {
  private static final String SPEC =
      """
      jobs:
        - {name: sales, use: join, inputs: [{input: orders.csv}, {input: shops.csv}], with: {on: shop}, reducers: 1}
        - {name: totals, use: aggregate, with: {by: town, values: 'sum(price) as total, count(distinct shop) + 0 as shops'}}
      """;

  private Workbench bench;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    bench = new Workbench(folder);
    bench.write("orders.csv", "shop,price,card\n1,10.10,secret\n1,5,secret\n2,1,secret\n");
    bench.write("shops.csv", "shop,town\n1,\"<b>, Ulm\"\n2,Åre\n");
    bench.write("spec.yaml", SPEC);
  }

  @Test
  void explainShowsColumnsAndTypes() throws IOException {
    assertThat(mrspec(0, "explain", "spec.yaml"))
        .containsSubsequence(
            "orders.csv, as rows",
            "price: number",
            "card: text",
            "job totals",
            "output         rows",
            "total: number");
    assertThat(
            new ObjectMapper()
                .readTree(mrspec(0, "explain", "spec.yaml", "--format", "json"))
                .at("/jobs/1/columns/0"))
        .hasToString("{\"name\":\"town\",\"type\":\"text\"}");
  }

  @Test
  void previewShowsEachStageUnderItsColumns() {
    assertThat(mrspec(0, "preview", "spec.yaml").replaceAll(" {2,}", "|"))
        .containsSubsequence(
            "(input)|shop|price|card|town\n",
            "|1|1|10.10|secret\n",
            "|shop|(records)\n|1|3\n",
            "|shop|price|card|town\n|1|10.10|secret|<b>, Ulm\n",
            "job totals: all of its input",
            "combined",
            "|town|sum(price)|count(distinct shop)\n|<b>, Ulm|15.1|1\n",
            "|town|total|shops\n|<b>, Ulm|15.1|1\n|Åre|1|1\n");
  }

  @Test
  void previewNamesTheColumnsThatDoNotFit() throws IOException {
    String header = IntStream.range(0, 500).mapToObj(n -> "column" + n).collect(joining(","));
    bench.write("wide.csv", header + "\n" + "1,".repeat(499) + "1\n");
    String page = mrspec(0, "preview", "select", "-i", "wide.csv");
    assertThat(page).contains("column0  column1", "with 490 more columns: column10, column11");
    assertThat(page.lines()).allMatch(line -> line.length() <= 100);
  }

  @Test
  void previewShowsAPluginsRowsToo() throws IOException {
    bench.write("flows.csv", "phone,up,down\n13800000000,1,2\n13800000000,3,4\n");
    assertThat(mrspec(0, "preview", "flow-totals", "-i", "flows.csv"))
        .containsPattern("phone +sum\\(up\\) +sum\\(down\\)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "jsonl", "parquet"})
  void theReportShowsTheResultAsATableAndNoOtherRow(String format) throws IOException {
    bench.write("spec.yaml", SPEC.replace("by: town", "by: town, format: " + format));
    mrspec(0, "run", "spec.yaml", "-o", "out", "-D", "totals:mapreduce.job.reduces=2");
    assertThat(Files.readString(bench.folder().resolve("out/_report.html")))
        .containsOnlyOnce("<th scope=\"col\">town</th><th scope=\"col\">total</th>")
        .contains("<td>&lt;b&gt;, Ulm</td><td>15.1</td><td>1</td>", "The whole result: 2 rows.")
        .doesNotContain("secret");
  }

  @Test
  void testsStandInForInputsAndTakeAJoinsRowsInAnyOrder() throws IOException {
    bench.write(
        "spec.yaml",
        """
        params: {format: {default: csv}}
        jobs:
          - {use: join, inputs: [{from: input}, {input: absent.parquet}], with: {on: id, format: '${params.format}'}, reducers: 3}
        tests:
          - name: any order
            input: ['{"id": 1}', '{"id": 2}']
            input-name: in.jsonl
            files: {absent.parquet: ['id,name', '1,#a', '2,"b, c"']}
            output: ['id,name', '2,"b, c"', '1,#a']
          - {name: parquet, params: {format: parquet}, input: [id, '1'], files: {absent.parquet: ['id,n', '1,"a,"']}, output: ['id,n', '1,"a,"']}
          - {name: wrong, input: [id, '1'], files: {absent.parquet: ['id,n', '1,a']}, output: ['id,n', '1,b']}
          - {name: misspelt, input: [id, '1'], files: {absent.parquet: ['id,n', '1,a'], other.csv: []}, output: []}
        """);
    assertThat(mrspec(1, "test", "spec.yaml"))
        .containsSubsequence(
            "passed  any order",
            "passed  parquet",
            "FAILED  wrong",
            "- 1,b",
            "+ 1,a",
            "no job names the path 'other.csv'");
  }

  @Test
  void aPluginsFunctionIsListedAndRuns() throws IOException {
    bench.write("calls.csv", "caller,s\n+86 138-0000-0001,5\n(138) 0000 0001,2\nunknown,1\n");
    String[] run = {
      "run",
      "aggregate",
      "-i",
      "calls.csv",
      "-o",
      "out.csv",
      "-p",
      "by=phone(caller) as p",
      "-p",
      "values=sum(s)",
      "--max-bad-records",
      "0"
    };
    assertThat(mrspec(0, "list")).containsPattern("expressions:\n +phone ");
    assertThat(mrspec(1, run))
        .contains("calls.csv:4", "phone(caller): 'unknown' is not a phone number");
    run[run.length - 1] = "1";
    mrspec(0, run);
    assertThat(bench.folder().resolve("out.csv")).hasContent("p,sum(s)\n13800000001,7");
  }

  @Test
  void anEmptyInputHasTheColumnsOfItsHeaderParameter() throws IOException {
    bench.write("empty.csv", "");
    mrspec(
        0,
        "run",
        "aggregate",
        "-i",
        "empty.csv",
        "-o",
        "out.csv",
        "--allow-empty",
        "-p",
        "header=a,b",
        "-p",
        "values=count(a), sum(b)");
    assertThat(bench.folder().resolve("out.csv")).hasContent("count(a),sum(b)\n0,");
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
