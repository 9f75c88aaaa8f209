package io.mrspec.launcher.rows;

import static io.mrspec.launcher.rows.Duck.quoted;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds random jobs of select, aggregate, sort and join to DuckDB's rows, with random formats,
 * splits, reducers and memory. DuckDB writes each input and reads each result. {@code -Dseeds=N}
 * tries more, from {@code -Dfirst-seed}.
 */
final class RandomTableJobsTest {
  private static final List<String> PIPELINES = List.of("aggregate", "join", "sort", "select");
  private static final List<String> OUTPUTS =
      List.of(
          "out.csv", "out.tsv.gz", "out.jsonl", "out.parquet", "csv", "csv", "jsonl", "parquet");

  private static Duck duck;

  @TempDir Path folder;

  @BeforeAll
  static void open() throws SQLException {
    duck = new Duck();
  }

  @AfterAll
  static void close() throws SQLException {
    duck.close();
  }

  static IntStream seeds() {
    int first = Integer.getInteger("first-seed", 0);
    return IntStream.range(first, first + Integer.getInteger("seeds", 32));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void givesDuckDbsRows(int seed) throws Exception {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    String pipeline = PIPELINES.get(seed % PIPELINES.size());
    boolean isJoin = pipeline.equals("join");
    List<RandomTable> tables =
        new ArrayList<>(
            List.of(new RandomTable("a", isJoin ? 2000 : Integer.MAX_VALUE, random, duck, folder)));
    if (isJoin) {
      tables.add(new RandomTable("b", 150, random, duck, folder));
    }
    List<RandomJob> jobs = new ArrayList<>(List.of(new RandomJob(pipeline, random, "a", "b")));
    if (jobs.get(0).keepsColumns() && random.nextBoolean()) {
      jobs.add(new RandomJob("aggregate", random, "(" + jobs.get(0).sql + ")", ""));
    }
    RandomJob last = jobs.get(jobs.size() - 1);
    String output = OUTPUTS.get(random.nextInt(OUTPUTS.size()));
    if (!output.contains(".")) {
      last.with.put("format", output);
    }
    String spec = specOf(jobs, tables);
    Map<String, String> settings = settings(random, tables.get(0).size, pipeline);
    String about =
        String.join(
            "\n",
            "seed " + seed,
            tables.toString(),
            spec,
            settings.toString(),
            output,
            last.sql,
            "");

    Workbench bench = new Workbench(folder);
    Pipeline run = bench.pipeline(bench.write("spec.json", spec)).output(output).allowEmpty();
    settings.forEach(run::set);
    assertThatCode((random.nextInt(6) == 0 ? run.noCombiner() : run)::run)
        .as(about)
        .doesNotThrowAnyException();

    List<List<String>> columns = duck.columns(last.sql);
    String order = last.pipeline.equals("join") ? " order by all" : "";
    List<List<String>> actual = read(output, columns, order, about);
    // DuckDB reads an empty text in CSV as a missing one.
    String cell = output.matches(".*[ct]sv.*") ? "if(@::text = '', null, @)" : "@";
    String cells =
        columns.stream().map(column -> cell.replace("@", column.get(0))).collect(joining(", "));
    requireSame(
        actual, duck.rows("select " + cells + " from (" + last.sql + ")" + order), columns, about);
  }

  private static String specOf(List<RandomJob> jobs, List<RandomTable> tables) throws IOException {
    List<Map<String, Object>> entries = new ArrayList<>();
    for (RandomJob job : jobs) {
      entries.add(
          new LinkedHashMap<>(
              Map.of("name", "job" + entries.size(), "use", job.pipeline, "with", job.with)));
    }
    entries
        .get(0)
        .put(
            "inputs",
            tables.stream()
                .map(table -> Map.of("input", table.name, "with", table.options))
                .toList());
    return new ObjectMapper().writeValueAsString(Map.of("jobs", entries));
  }

  private static Map<String, String> settings(Random random, int rows, String pipeline) {
    Map<String, String> settings = new LinkedHashMap<>();
    if (random.nextBoolean()) {
      settings.put(
          "mapreduce.input.fileinputformat.split.maxsize",
          "" + (200 + rows * (12 + random.nextInt(40))));
    }
    if (!pipeline.equals("select") && random.nextBoolean()) {
      settings.put("mapreduce.job.reduces", "" + (1 + random.nextInt(4)));
    }
    if (random.nextBoolean()) {
      settings.put("mapreduce.task.io.sort.mb", "1");
      settings.put("mapreduce.task.io.sort.factor", "" + (2 + random.nextInt(3)));
    }
    if (random.nextInt(4) == 0) {
      settings.put("mrspec.task.budget.bytes", "" + (20_000 + random.nextInt(200_000)));
    }
    if (random.nextInt(8) == 0) {
      settings.put(
          "mapreduce.job.map.output.collector.class",
          "org.apache.hadoop.mapred.MapTask$MapOutputBuffer");
      settings.put(
          "mapreduce.job.reduce.shuffle.consumer.plugin.class",
          "org.apache.hadoop.mapreduce.task.reduce.Shuffle");
      settings.put("mapreduce.task.io.sort.mb", "1");
    }
    return settings;
  }

  /** The result, with the types of the expected columns, but with more decimals than any has. */
  private List<List<String>> read(
      String output, List<List<String>> columns, String order, String about)
      throws SQLException, IOException {
    List<String> files =
        output.contains(".")
            ? List.of(output)
            : new Workbench(folder)
                .names(output).stream()
                    .filter(name -> name.startsWith("part-"))
                    .map(name -> output + "/" + name)
                    .toList();
    if (files.isEmpty()) {
      return List.of();
    }
    String paths =
        files.stream().map(file -> quoted(folder.resolve(file))).collect(joining(", ", "[", "]"));
    String texts =
        columns.stream()
            .map(column -> quoted(column.get(0)) + ": 'text'")
            .collect(joining(", ", "{", "}"));
    String source =
        output.endsWith("parquet")
            ? "read_parquet(" + paths + ")"
            : output.endsWith("jsonl")
                ? "read_json(" + paths + ", format = 'newline_delimited', columns = " + texts + ")"
                : "read_csv(%s, header = true, all_varchar = true, delim = '%s', quote = '\"', escape = '\"', comment = '')"
                    .formatted(paths, output.contains("tsv") ? "\t" : ",");
    assertThat(duck.columns("from " + source))
        .as(about)
        .extracting(column -> column.get(0))
        .isEqualTo(columns.stream().map(column -> column.get(0)).toList());
    String cells =
        columns.stream()
            .map(
                column ->
                    column.get(0)
                        + "::text::"
                        + (isExact(column) ? "decimal(38, 6)" : column.get(1)))
            .collect(joining(", "));
    return duck.rows("select " + cells + " from " + source + order);
  }

  private static void requireSame(
      List<List<String>> actual,
      List<List<String>> expected,
      List<List<String>> columns,
      String about) {
    for (int row = 0; row < Math.min(actual.size(), expected.size()); row++) {
      for (int column = 0; column < columns.size(); column++) {
        if (!isSame(
            actual.get(row).get(column), expected.get(row).get(column), columns.get(column))) {
          assertThat(actual.get(row))
              .as("%srow %d, column %d", about, row, column)
              .isEqualTo(expected.get(row));
        }
      }
    }
    assertThat(actual.size()).as("%sthe number of rows", about).isEqualTo(expected.size());
  }

  private static boolean isSame(String actual, String expected, List<String> column) {
    if (actual == null || expected == null) {
      return Objects.equals(actual, expected);
    }
    if (column.get(1).equals("DOUBLE")) {
      double wanted = Double.parseDouble(expected);
      return Math.abs(Double.parseDouble(actual) - wanted) <= 1e-9 * (1 + Math.abs(wanted));
    }
    return isExact(column)
        ? new BigDecimal(actual).compareTo(new BigDecimal(expected)) == 0
        : actual.equals(expected);
  }

  private static boolean isExact(List<String> column) {
    return column.get(1).matches("DECIMAL.*|.*INT.*");
  }
}
