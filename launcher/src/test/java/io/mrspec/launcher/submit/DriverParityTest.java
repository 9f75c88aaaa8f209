package io.mrspec.launcher.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fixtures.drivers.ChainedCount;
import fixtures.drivers.KMeans;
import fixtures.drivers.OrderJoin;
import fixtures.drivers.PageRank;
import fixtures.drivers.TfIdf;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.report.RunResult;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each program under its own driver on stock Hadoop, and from a spec. {@code
 * -Ddrivers.lines=N} sets the input's size; the test's output file then has both times.
 */
class DriverParityTest {
  private static final int LINES = Integer.getInteger("drivers.lines", 200);

  private final Random random = new Random(5);
  private Workbench bench;
  private Path input;

  private interface Driver {
    Path drive(Path input, Path work) throws Exception;
  }

  @BeforeEach
  void open(@TempDir File folder) {
    bench = new Workbench(folder.toPath());
    input = new Path(folder.getPath(), "in");
  }

  @Test
  void pageRankRunsUntilItSettles() throws Exception {
    write(
        "edges", LINES, line -> "p" + random.nextInt(LINES / 8) + " p" + random.nextInt(LINES / 8));

    RunResult result = assertSameOutput(PageRank::drive, spec("page-rank").input("in"));

    assertThat(result.job("rank").round()).isGreaterThan(2).isEqualTo(result.jobs().size() - 1);
    assertThat(bench.folder().resolve("stock/round-" + result.job("rank").round())).exists();
    assertThat(bench.folder().resolve("stock/round-" + result.jobs().size())).doesNotExist();
  }

  @Test
  void tfIdfHandsOnTextAndACounter() throws Exception {
    writeDocuments();

    assertSameOutput(TfIdf::drive, spec("tf-idf").input("in"));
  }

  @Test
  void joinHasAMapperForEachTable() throws Exception {
    writeTables();

    assertSameOutput(OrderJoin::drive, spec("order-join").param("folder", input.toString()));
  }

  @Test
  void joinCanKeepItsMultipleInputs() throws Exception {
    writeTables();
    String spec =
        """
        name: helper-join
        jobs:
          - name: spent
            configure: fixtures.drivers.OrderJoin.BothInputs
            reducer: fixtures.drivers.OrderJoin.Spending
        """;
    Pipeline pipeline = bench.pipeline(bench.write("join.yaml", spec)).set("join.folder", "in");

    assertSameOutput(OrderJoin::drive, pipeline);

    bench.write("in/_SUCCESS", "");
    assertThatThrownBy(pipeline.output("in").overwrite()::run)
        .hasMessageContaining("which this run reads");
  }

  @Test
  void chainsAreSetUpByConfigure() throws Exception {
    writeDocuments();

    assertSameOutput(ChainedCount::drive, spec("chained-count").input("in"));
  }

  @Test
  void kMeansKeepsItsInputAndTakesItsResultAsASideFile() throws Exception {
    write("points", 90, line -> Integer.toString(line % 3 * 1000 + random.nextInt(300)));
    write("start", 3, line -> Integer.toString(line * 600));

    RunResult result =
        assertSameOutput(KMeans::drive, spec("k-means").param("folder", input.toString()));

    assertThat(result.jobs())
        .hasSizeGreaterThan(1)
        .allMatch(round -> round.counter(TaskCounter.MAP_INPUT_RECORDS) == 90);
  }

  private RunResult assertSameOutput(Driver driver, Pipeline pipeline) throws Exception {
    long start = System.nanoTime();
    Path stock = driver.drive(input, new Path(input.getParent(), "stock"));
    long between = System.nanoTime();
    RunResult result = pipeline.run();
    System.out.printf(
        "%s: driver %.1f s, spec %.1f s%n",
        result.pipeline(), (between - start) / 1e9, (System.nanoTime() - between) / 1e9);
    assertThat(bench.folder().resolve("out/part-r-00000"))
        .isNotEmptyFile()
        .hasSameTextualContentAs(new File(stock.toString(), "part-r-00000").toPath());
    return result;
  }

  private Pipeline spec(String name) throws URISyntaxException {
    return bench.pipeline(new File(PageRank.class.getResource(name + ".yaml").toURI()).getPath());
  }

  private void writeDocuments() throws IOException {
    for (int document = 0; document < 4; document++) {
      write("document-" + document, LINES / 4, line -> word() + " " + word() + " " + word());
    }
  }

  private void writeTables() throws IOException {
    write("customers", LINES / 10, line -> line + "," + word());
    write(
        "orders",
        LINES,
        line -> line + "," + random.nextInt(LINES / 9) + "," + random.nextInt(10_000));
  }

  /** A few words are common and most are rare, as in a real text. */
  private String word() {
    return Integer.toString((int) Math.pow(100_000, random.nextDouble()), Character.MAX_RADIX);
  }

  private void write(String name, int count, IntFunction<String> line) throws IOException {
    bench.write(
        "in/" + name,
        IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n")));
  }
}
