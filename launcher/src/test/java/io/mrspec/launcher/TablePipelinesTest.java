package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.launcher.report.RunResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TablePipelinesTest {
  @TempDir Path folder;
  private int runs;
  private RunResult lastRun;

  @Test
  void sortsEachKeysRowsWhateverTheSplitsAndReducers() throws Exception {
    Random random = new Random(11);
    List<int[]> rows =
        Stream.generate(() -> new int[] {random.nextInt(30), random.nextInt(-500, 500)})
            .limit(2000)
            .toList();
    String text =
        "key;value\n"
            + rows.stream().map(row -> row[0] + ";" + row[1] + "\n").collect(Collectors.joining());
    List<String> expected =
        rows.stream()
            .sorted(Comparator.<int[]>comparingInt(row -> row[0]).thenComparingInt(row -> -row[1]))
            .map(row -> row[0] + "\t" + row[1])
            .toList();

    assertThat(
            run(Pipeline.of("secondary-sort").param("keys", "number").param("order", "desc"), text))
        .isEqualTo(expected);
    assertThat(
            run(
                scattered("secondary-sort", 4000).param("keys", "number").param("order", "desc"),
                text))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"1, asc, 40", "3, desc, 40", "9, asc, 3", "70, desc, 3", "2, asc, 4000"})
  void shufflesOnlyRowsThatMayBeWithinTheLimit(int limit, String order, int keyCount)
      throws Exception {
    Random random = new Random(limit);
    StringBuilder text = new StringBuilder();
    for (int line = 0; line < 12_000; line++) {
      // Values that tie, and others that differ only past their first eight sort bytes.
      String value =
          random.nextInt(-40, 40)
              + List.of("", ".5", ".00000000000" + random.nextInt(1000), "e0")
                  .get(random.nextInt(4));
      text.append(
          "k".repeat(1 + line % 2 * 20)
              + random.nextInt(keyCount)
              + ";"
              + value
              + ";"
              + random.nextInt(9)
              + "\n");
    }
    Map<String, Integer> seen = new HashMap<>();
    List<String> expected =
        run(Pipeline.of("secondary-sort").param("order", order), text.toString()).stream()
            .filter(
                line -> seen.merge(line.substring(0, line.indexOf('\t')), 1, Integer::sum) <= limit)
            .toList();
    Pipeline limited =
        scattered("secondary-sort", 200_000)
            .param("order", order)
            .param("limit", "" + limit)
            .set(MRJobConfig.IO_SORT_MB, "1");

    assertThat(run(limited, text.toString())).isEqualTo(expected);
    assertThat(lastRun.job("sort").counter(TaskCounter.MAP_OUTPUT_RECORDS))
        .isBetween((long) expected.size(), keyCount < 100 ? 8000L : 11_990L);
  }

  @Test
  void passesOverNoRowWhereAnotherSortDecidesWhichAreFirst() throws Exception {
    String spec =
        "jobs: [{mapper: keyed-rows, partitioner: by-key, sort: '%s', grouping: same-key, reducer: {use: first-rows, limit: 1}, checks: static}]";
    String text =
        IntStream.range(0, 900)
            .mapToObj(value -> "a " + value + "\n")
            .collect(Collectors.joining());

    assertThat(
            run(
                Pipeline.of(
                    Files.writeString(
                            folder.resolve("own.yaml"),
                            spec.replace("%s", Backwards.class.getName()))
                        .toString()),
                text))
        .containsExactly("a\t899");
  }

  /** The reverse of the keys' own order. */
  public static final class Backwards extends WritableComparator {
    @Override
    public int compare(byte[] a, int aFrom, int aLength, byte[] b, int bFrom, int bLength) {
      return compareBytes(b, bFrom + 1, bLength - 1, a, aFrom + 1, aLength - 1);
    }
  }

  @Test
  void readsSplitFileWholeOnceItFindsLineBreakInCell() throws Exception {
    String text = "a,2,plain\na,1,\"first\nb,5,no record\nlast\"\na,3,dropped\n";
    assertThat(run(scattered("secondary-sort", 16).param("limit", "2"), text))
        .containsExactly("a\t1\t\"first", "b,5,no record", "last\"", "a\t2\tplain");
  }

  @Test
  void sortsRowsOfEveryLength() throws Exception {
    List<String> rows =
        IntStream.range(1, 300).mapToObj(length -> "k".repeat(length) + "\t1").toList();
    assertThat(run(Pipeline.of("secondary-sort"), String.join("\n", rows))).isEqualTo(rows);
  }

  @Test
  void readsBackTheQuotesThatItWrites() throws Exception {
    List<String> once = run(Pipeline.of("secondary-sort"), "\"\"\"k\"\" x\",1,\"\"\"\",5\" pipe\n");
    assertThat(once).containsExactly("\"\"\"k\"\" x\"\t1\t\"\"\"\"\t5\" pipe");
    assertThat(run(Pipeline.of("secondary-sort"), once.get(0))).isEqualTo(once);
  }

  @Test
  void showsWhichColumnsItReadsInGatewayLog() throws Exception {
    assertThat(run(Pipeline.of("flow-totals"), "1 13800000001 192.0.2.1 5 7 200\n"))
        .containsExactly("13800000001\t5\t7\t12");
    assertThat(lastRun.notes()).anyMatch(note -> note.matches(".*gateway log.* up in column -3.*"));
  }

  @Test
  void totalsRanksAndFilesPhones() throws Exception {
    String text = "13800000001 1 2\n18600000002 9 9\n14700000003 0 3\n8613800000001 0 0\n";
    String first = "13800000001\t1\t2\t3";
    String second = "18600000002\t9\t9\t18";
    String third = "14700000003\t0\t3\t3";
    assertThat(run(Pipeline.of("flow-totals"), text)).containsExactly(first, third, second);
    assertThat(run(Pipeline.of("flow-by-prefix"), text)).containsExactly(first, second, third);
    assertThat(run(scattered("flow-ranked", 20), text)).containsExactly(second, first, third);
  }

  @Test
  void failsRatherThanWrapSumOfBytes() {
    assertThatThrownBy(
            () -> run(Pipeline.of("flow-totals"), "13800000001 9000000000000000000 0\n".repeat(2)))
        .hasMessageContainingAll("13800000001", "limit");
  }

  @Test
  void sumsExactlyWithOrWithoutTheCombiner() throws Exception {
    // A sum that outgrows a long, and a reading with more decimals than one holds.
    String text = "1 0.100000000999999999\n".repeat(70_000) + "1 1e-30\n";
    String sum = "01\t7000.000069999999930000000000000001";
    assertThat(run(Pipeline.of("temperature-sum"), text)).containsExactly(sum);
    assertThat(run(Pipeline.of("temperature-sum").noCombiner(), text)).containsExactly(sum);
    assertThat(run(Pipeline.of("temperature-average"), text)).containsExactly("01\t0.10");
  }

  @Test
  void takesHeaderAloneOnlyBesideRecords() throws Exception {
    assertThatThrownBy(() -> run(Pipeline.of("temperature-sum"), "date,temp\n"))
        .hasMessageContaining("no record");
    String other = Files.writeString(folder.resolve("other.csv"), "temp;date\n4;May\n").toString();
    assertThat(run(Pipeline.of("temperature-sum").input(other), "date,temp\n"))
        .containsExactly("05\t4");
  }

  private static Pipeline scattered(String name, int splitBytes) {
    return Pipeline.of(name)
        .set(FileInputFormat.SPLIT_MAXSIZE, Integer.toString(splitBytes))
        .set(MRJobConfig.NUM_REDUCES, "3");
  }

  private List<String> run(Pipeline pipeline, String text) throws Exception {
    Path input = Files.writeString(folder.resolve("in.txt"), text);
    Path output = folder.resolve("out" + runs++);
    lastRun = pipeline.input(input.toString()).output(output.toString()).run();
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(output)) {
      for (Path file :
          files
              .filter(each -> each.getFileName().toString().startsWith("part-"))
              .sorted()
              .toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }
}
