package io.mrspec.launcher.trial.sample;

import static org.assertj.core.api.Assertions.assertThat;

import fixtures.checks.Carriers;
import fixtures.checks.Comparators;
import fixtures.checks.Specs;
import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Plugin;
import io.mrspec.core.record.RangePartitioner;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.report.RunResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How many reducers a run gets, and what each of them does. */
class KeyRangesTest {
  private static final String INTS = "mapper: ~Mappers$Ints, ";

  /** More than 4 MiB, so that {@code auto} wants a second reducer. */
  private static final String LARGE = Specs.lines(60_000, n -> "k".repeat(70) + n + " 1");

  private static final String WORDS =
      Specs.lines(4000, n -> String.valueOf((char) ('a' + n % 26)).repeat(1 + n % 9));

  private Workbench bench;

  /** Like a Parquet file of one row group, it can only be read from its start. */
  public static final class InOnePiece<K, V> extends SequenceFileInputFormat<K, V> {
    @Override
    protected boolean isSplitable(JobContext context, org.apache.hadoop.fs.Path file) {
      return false;
    }
  }

  @BeforeEach
  void setUp(@TempDir Path folder) {
    bench = new Workbench(folder);
  }

  @Test
  void autoKeepsOneReducerForAFaultThatNoSampleShows() throws Exception {
    RunResult result = run(INTS + "reducer: ~Carriers$FirstMany, reducers: auto", LARGE).run();
    assertThat(bench.output()).hasSize(Carriers.FirstMany.MANY);
    assertThat(result.notes())
        .singleElement()
        .asString()
        .contains("falls to one reducer", "'written'");
  }

  @Test
  void autoGivesASoundReducerCompany() throws Exception {
    RunResult result = run(INTS + "reducer: ~Carriers$Configured, reducers: auto", LARGE).run();
    assertThat(bench.parts()).hasSize(2);
    assertThat(result.notes()).isEmpty();
  }

  @Test
  void aRunSaysWhyItHasNoRanges() throws Exception {
    assertThat(run(INTS + "reducers: auto, checks: static", LARGE).run().notes())
        .containsExactly(
            "job 'job1': 'auto' falls to one reducer, since 'checks: static' allows no sample of its keys");
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Carriers.Best.class,
        Carriers.FirstOfEachSum.class,
        Carriers.WithHelper.class,
        Carriers.Rising.class,
        Carriers.WithFooter.class
      })
  void seesWhatAReducerCarries(Class<?> reducer) throws IOException {
    assertThat(CarriedState.signIn(reducer)).isPresent();
  }

  @Test
  void noBundledReducerCarriesAnything() throws Exception {
    List<Class<?>> reducers = new ArrayList<>();
    for (Plugin plugin : ServiceLoader.load(Plugin.class)) {
      plugin.parts().stream()
          .map(Part::type)
          .filter(Reducer.class::isAssignableFrom)
          .forEach(reducers::add);
    }
    assertThat(reducers)
        .isNotEmpty()
        .allSatisfy(type -> assertThat(CarriedState.signIn(type)).isEmpty());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sort: by-length",
        "sort: by-length, grouping: same-initial",
        "sort: reversed",
        "grouping: same-initial"
      })
  void anInitialStaysWithOneReducerInAnyOrder(String order) throws Exception {
    run("mapper: words, partitioner: by-initial, reducers: 3, " + order, WORDS).noCheck().run();
    List<Character> initials = new ArrayList<>();
    for (List<String> part : bench.parts()) {
      assertThat(part).hasSizeGreaterThan(1000);
      part.stream().map(line -> line.charAt(0)).distinct().forEach(initials::add);
    }
    assertThat(initials).hasSize(26);
    if (order.equals("sort: reversed")) {
      assertThat(initials).isSortedAccordingTo(Comparator.reverseOrder());
    }
  }

  @Test
  void underAnotherDriverAGroupStaysWhole() {
    JobConf conf = new JobConf();
    conf.setMapOutputKeyClass(Text.class);
    conf.setOutputValueGroupingComparator(Comparators.IgnoringCase.class);
    RangePartitioner<Text, Text> ranges = new RangePartitioner<>();
    ranges.setConf(conf);
    assertThat(ranges.getPartition(new Text("Ann"), new Text(), 7))
        .isEqualTo(ranges.getPartition(new Text("ann"), new Text(), 7));
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.CsvSource({"1, false", "1, true", "40, true", "3, false"})
  void rangesAreEvenOnSortedSequenceFiles(int files, boolean inOnePiece) throws Exception {
    int records = 240_000;
    for (int file = 0; file < files; file++) {
      try (SequenceFile.Writer out =
          SequenceFile.createWriter(
              new JobConf(),
              SequenceFile.Writer.file(
                  new org.apache.hadoop.fs.Path(bench.folder() + "/in/" + file)),
              SequenceFile.Writer.keyClass(IntWritable.class),
              SequenceFile.Writer.valueClass(IntWritable.class),
              SequenceFile.Writer.compression(SequenceFile.CompressionType.BLOCK))) {
        for (int number = file; number < records; number += files) {
          out.append(new IntWritable(number), new IntWritable(1));
        }
      }
    }
    Class<?> format = inOnePiece ? InOnePiece.class : SequenceFileInputFormat.class;
    String job =
        "input-format: "
            + format.getName()
            + ", partitioner: range, reducers: 3, types: {map-key: INT, map-value: INT, key: INT, value: INT}"
                .replace("INT", IntWritable.class.getName());
    bench.pipeline(bench.write("spec.yaml", Specs.of(job))).input("in").noCheck().run();
    assertThat(bench.parts())
        .hasSize(3)
        .allSatisfy(part -> assertThat(part.size()).isBetween(70_000, 90_000));
  }

  @Test
  void rangesAreEvenOnManySortedTextFiles() throws Exception {
    for (int file = 0; file < 40; file++) {
      bench.write("in/" + file, Specs.lines(3000, n -> 100_000 + n + " 1"));
    }
    String spec = bench.write("spec.yaml", Specs.of(INTS + "partitioner: range, reducers: 3"));
    bench.pipeline(spec).input("in").noCheck().run();
    assertThat(bench.parts())
        .hasSize(3)
        .allSatisfy(part -> assertThat(part.size()).isBetween(34_000, 46_000));
  }

  /**
   * The checks' sample is enough for one file, is added to for many ranges, and is unfit for many
   * files.
   */
  @ParameterizedTest
  @org.junit.jupiter.params.provider.CsvSource({"1, 3", "1, 12", "40, 3"})
  void rangesAreEvenAfterTheChecksToo(int files, int reducers) throws Exception {
    int records = 120_000;
    for (int file = 0; file < files; file++) {
      bench.write("in/" + file, Specs.lines(records / files, n -> 100_000 + n + " 1"));
    }
    String job = INTS + "partitioner: range, reducers: " + reducers;
    bench
        .pipeline(bench.write("spec.yaml", Specs.of(job)))
        .input("in")
        .set("mapreduce.local.map.tasks.maximum", "" + reducers)
        .run();
    int share = records / reducers;
    assertThat(bench.parts())
        .hasSize(reducers)
        .allSatisfy(part -> assertThat(part.size()).isBetween(share * 3 / 4, share * 5 / 4));
  }

  private Pipeline run(String job, String input) throws IOException {
    return bench
        .pipeline(bench.write("spec.yaml", Specs.of(job)))
        .set("mapreduce.local.map.tasks.maximum", "2")
        .input(bench.write("in.txt", input));
  }
}
