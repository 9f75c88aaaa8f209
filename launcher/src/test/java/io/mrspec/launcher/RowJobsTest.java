package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fixtures.rows.Stations;
import io.mrspec.launcher.runtime.engine.Tuning;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds a user's row jobs, on seeded tables, to the same sums and sorts done plainly. */
final class RowJobsTest {
  private static final String FIGURES =
      "{mapper: '%s', combiner: merge-aggregates, reducer: write-rows, reducers: auto}"
          .formatted(Stations.Figures.class.getName());

  @TempDir Path folder;

  private record Reading(String station, LocalDate day, BigDecimal value) {}

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void aggregatesAreExactWhateverTheSplitsAndTheMemory(int seed) throws Exception {
    Random random = new Random(seed);
    List<Reading> readings = readings(random, 1 << (2 * seed - 2));
    boolean isAll = seed == 3;
    Map<String, List<Reading>> groups =
        readings.stream()
            .collect(
                Collectors.groupingBy(
                    each -> isAll ? "" : each.station + "\t", TreeMap::new, Collectors.toList()));
    Pipeline pipeline = pipeline(FIGURES, readings, random).set("stations.all", "" + isAll);

    var job = (seed % 4 == 0 ? pipeline.noCombiner() : pipeline).run().jobs().get(0);

    assertThat(new Workbench(folder).output())
        .isEqualTo(
            groups.entrySet().stream()
                .map(each -> each.getKey() + figures(each.getValue()))
                .toList());
    assertThat(job.counter(TaskCounter.MAP_OUTPUT_RECORDS)).isEqualTo(readings.size());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void reducerThatAsksForFirstRowsGetsThemAndFewOthers(int seed) throws Exception {
    Random random = new Random(seed);
    List<Reading> readings = readings(random, 20 * seed);
    List<String> expected = new ArrayList<>();
    Map<String, Integer> places = new TreeMap<>();
    readings.stream()
        .sorted(
            Comparator.comparing(Reading::station)
                .thenComparing(Reading::value, Comparator.nullsLast(Comparator.reverseOrder()))
                .thenComparing(Reading::day))
        .filter(each -> places.merge(each.station, 1, Integer::sum) <= 2)
        .forEach(
            each -> expected.add(each.station + "\t" + places.get(each.station) + "\t" + each.day));

    var job = pipeline(bestTwo("grouping: same-key, "), readings, random).run().jobs().get(0);

    assertThat(new Workbench(folder).output()).isEqualTo(expected);
    assertThat(job.counter(TaskCounter.MAP_OUTPUT_RECORDS)).isLessThan(readings.size() / 2);
  }

  @Test
  void saysThatOrderedGroupsNeedTheirGrouping() {
    Random random = new Random(1);
    assertThatThrownBy(() -> pipeline(bestTwo(""), readings(random, 3), random).run())
        .hasMessageContaining("grouping: same-key");
  }

  @Test
  void emptyAndMissingTextsAreGroupsOfTheirOwn() throws Exception {
    Workbench bench = new Workbench(folder);
    String spec =
        bench.write("spec.yaml", "jobs: [" + FIGURES.replace("$Figures", "$Labels") + "]");
    // Only the last batch has an empty text.
    String input = bench.write("in.txt", "a~b\n-\na\n".repeat(200) + "''\n''\n");

    bench.pipeline(spec).input(input).run();

    assertThat(bench.output())
        .containsExactly("\t2\t2", "a\t200\t200", "\"a\tb\"\t200\t200", "\t200\t0");
  }

  @Test
  void severalMappersFeedOneCombinerAndReducer() throws Exception {
    Pipeline pipeline = twoInputs(Stations.TWO_MAPPERS);

    assertThat(pipeline.check().summary()).isEqualTo("No fault found.");
    pipeline.run();
    assertThat(new Workbench(folder).output()).isEqualTo(Stations.OF_BOTH);
  }

  @Test
  void refusesMappersWhoseSchemasDiffer() {
    assertThatThrownBy(
            () ->
                twoInputs(
                        Stations.TWO_MAPPERS
                            .replace("$Figures", "$Ranked")
                            .replace("combiner: merge-aggregates", "grouping: same-key"))
                    .run())
        .hasMessageContainingAll("must have one schema", "value (number) descending", "sum(value)");
  }

  private Pipeline twoInputs(String spec) throws Exception {
    Workbench bench = new Workbench(folder);
    return bench.pipeline(
        bench.write(
            "spec.yaml",
            spec.formatted(
                bench.write("table.csv", Stations.TABLE),
                bench.write("lines.txt", Stations.LINES))));
  }

  private static String bestTwo(String grouping) {
    return "{mapper: '%s', %sreducer: '%s', reducers: auto}"
        .formatted(Stations.Ranked.class.getName(), grouping, Stations.BestTwo.class.getName());
  }

  private Pipeline pipeline(String job, List<Reading> readings, Random random) throws Exception {
    Workbench bench = new Workbench(folder);
    String table =
        readings.stream()
            .map(
                each ->
                    each.day + ";" + Objects.toString(each.value, "NA") + ";" + each.station + "\n")
            .collect(Collectors.joining("", "day;value;station\n", ""));
    return bench
        .pipeline(bench.write("spec.yaml", "jobs: [" + job + "]"))
        .input(bench.write("in.csv", table))
        .set(FileInputFormat.SPLIT_MAXSIZE, "" + table.length() / (1 + random.nextInt(3)))
        .set(Tuning.BUDGET_BYTES, "" + (1 << random.nextInt(16, 24)));
  }

  private static List<Reading> readings(Random random, int stations) {
    List<Reading> readings = new ArrayList<>();
    int oddness = 2 << random.nextInt(8);
    for (int count = 0; count < 8000; count++) {
      int station = random.nextInt(stations);
      boolean isOdd = random.nextInt(oddness) == 0;
      BigDecimal value =
          isOdd
              ? BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(22))
              : BigDecimal.valueOf(random.nextInt(-999, 999), 1);
      readings.add(
          new Reading(
              "s" + station + "n".repeat(station == 2 && isOdd ? 5000 : station % 30),
              LocalDate.ofEpochDay(random.nextInt(-500, 500)),
              count > 0 && (station == 3 || random.nextInt(30) == 0) ? null : value));
    }
    return readings;
  }

  private static String figures(List<Reading> group) {
    List<BigDecimal> values = group.stream().map(Reading::value).filter(Objects::nonNull).toList();
    List<BigDecimal> negatives = values.stream().filter(value -> value.signum() < 0).toList();
    Optional<BigDecimal> sum = values.stream().reduce(BigDecimal::add);
    return String.join(
        "\t",
        "" + group.size(),
        "" + values.size(),
        plain(sum),
        plain(values.stream().min(Comparator.naturalOrder())),
        plain(values.stream().max(Comparator.naturalOrder())),
        plain(sum.map(all -> all.divide(new BigDecimal(values.size()), 3, RoundingMode.HALF_EVEN))),
        "" + group.stream().map(Reading::day).max(Comparator.naturalOrder()).orElseThrow(),
        plain(
            Optional.of(
                negatives.stream()
                    .reduce(BigDecimal.ZERO, BigDecimal::add)
                    .multiply(new BigDecimal(negatives.size())))));
  }

  private static String plain(Optional<BigDecimal> number) {
    return number.map(each -> each.stripTrailingZeros().toPlainString()).orElse("");
  }
}
