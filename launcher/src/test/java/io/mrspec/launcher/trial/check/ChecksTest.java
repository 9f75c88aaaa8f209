package io.mrspec.launcher.trial.check;

import static fixtures.checks.Specs.SCORES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fixtures.checks.Marking;
import fixtures.checks.Specs;
import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.check.CheckResult;
import io.mrspec.launcher.check.Finding;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.run.RunFailedException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The checks as a whole: through a chain, before a run, and with classes that misbehave. */
class ChecksTest {
  private static final String TOTALS =
      "name: totals, mapper: ~Mappers$Ints, reducer: ~Reducers$Sum";
  private static final String MEANS = "combiner: ~Reducers$Mean, reducer: ~Reducers$Mean";
  private static final String MEAN_OF_MEANS = "mapper: ~Mappers$Ints, " + MEANS;

  private Workbench bench;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    bench = new Workbench(folder);
  }

  @Test
  void aRunRefusesABrokenJobAndLeavesNothing() throws Exception {
    Pipeline pipeline = pipeline(SCORES, MEAN_OF_MEANS);
    assertThatThrownBy(pipeline::run)
        .isInstanceOf(SpecException.class)
        .hasMessageContaining("checks: {skip: [combiner-result]}");
    assertThat(bench.names("")).containsExactly("in.txt", "spec.yaml");
    assertThat(pipeline.noCheck().run().warnings()).isEmpty();
  }

  @Test
  void aJobMaySkipOneLawOrAll() throws Exception {
    assertThat(laws(pipeline(SCORES, MEAN_OF_MEANS + ", checks: {skip: [combiner-result]}")))
        .isEmpty();
    assertThat(laws(pipeline(SCORES, MEAN_OF_MEANS + ", checks: {skip: [balance]}")))
        .containsExactly("combiner-result");
    assertThat(pipeline(SCORES, MEAN_OF_MEANS + ", checks: static").check().notes())
        .containsExactly("job 'job1': not tried on a sample: its checks are static");
  }

  @Test
  void aLawThatCrashesIsReportedAsNotTried() throws Exception {
    Pipeline pipeline =
        pipeline(
            "x 1\ny 2\n", TOTALS + ", sort: ~Comparators$AsNumbers, checks: {skip: [total-order]}");
    CheckResult result = pipeline.check();
    assertThat(result.summary()).startsWith("No error in what could be tried, but");
    assertThat(result.warnings().get(0))
        .containsPattern("not tried: .*sort-ties.*: something failed\n.*NumberFormatException");
  }

  @Test
  void aClassThatWouldWriteAFileIsNotTriedAndRunsOnce() throws Exception {
    Path table = bench.folder().resolve("table");
    String job = "mapper: ~Mappers$Appending, reducers: 2, partitioner: range";
    RunResult result = pipeline("b 1\na 1\n", job).set("table", table.toString()).run();
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .contains("not tried", "would have written");
    assertThat(result.notes()).singleElement().asString().contains("one reducer gets every record");
    assertThat(table).hasContent("b 1\na 1\n");
    assertThat(bench.output()).containsExactly("a\t1", "b\t1");
  }

  @Test
  void aMisspeltLawIsAMistakeInTheSpec() throws Exception {
    assertThatThrownBy(pipeline(SCORES, TOTALS + ", checks: {skip: [sort-tie]}").noCheck()::run)
        .hasMessage("spec.yaml:2: no law is named 'sort-tie'; did you mean 'sort-ties'?");
  }

  @Test
  void recordsAndCountersReachALaterJob() throws Exception {
    String records =
        "'${counters.totals/org.apache.hadoop.mapreduce.TaskCounter/MAP_INPUT_RECORDS}'";
    CheckResult result =
        pipeline(
                SCORES,
                TOTALS,
                "mapper: ~Mappers$Shares, conf: {records: " + records + "}, " + MEANS)
            .check();
    assertThat(result.findings())
        .singleElement()
        .asString()
        .contains("job 'job2'", "(all, 411) (all, 166) (all, 177)");
  }

  @Test
  void textReachesALaterJob() throws Exception {
    String totals = TOTALS + ", conf: {mapreduce.output.textoutputformat.separator: ' '}";
    String reader =
        "input-format: org.apache.hadoop.mapreduce.lib.input.TextInputFormat, mapper: ~Mappers$Ints, combiner: ~Reducers$Labelling";
    assertThat(pipeline(SCORES, totals, reader).check().findings())
        .singleElement()
        .asString()
        .contains("(ann, 37) becomes (total of ann, 37)");
  }

  @Test
  void aResultReachesALaterJobAsASideFile() throws Exception {
    String lookUp =
        "input: in.txt, mapper: ~Mappers$LookingUp, files: [{from: totals, as: known.txt}], "
            + MEANS;
    assertThat(laws(pipeline(SCORES, TOTALS, lookUp))).containsExactly("combiner-result");
    assertThat(new File("known.txt")).doesNotExist();
  }

  @Test
  void aLookUpThatOnlyTheSampleLacksIsNoFault() throws Exception {
    bench.write("asked.txt", Specs.lines(50, n -> "k" + 1999 * n + " 1"));
    String lookUp =
        "input: asked.txt, mapper: ~Mappers$LookingUp, files: [{from: totals, as: known.txt}]";
    assertThat(laws(pipeline(Specs.lines(100_000, n -> "k" + n + " 1"), TOTALS, lookUp))).isEmpty();
  }

  @Test
  void rangesThatOneGroupFillsAreWorthAWarningOnlyIfTheSpecAskedForThem() throws Exception {
    String input = Specs.lines(100, n -> "ann " + n);
    assertThat(laws(pipeline(input, TOTALS + ", reducers: auto").set("mapreduce.job.reduces", "3")))
        .isEmpty();
    assertThat(laws(pipeline(input, TOTALS + ", partitioner: range, reducers: 3")))
        .containsExactly("balance");
  }

  @Test
  void aFaultLateInALargeInputIsFound() throws Exception {
    String input = Specs.lines(400_000, n -> (n < 380_000 ? "ann" : "cy") + " 1");
    assertThat(
            laws(pipeline(input, TOTALS + ", partitioner: ~Partitioners$FromTable, reducers: 2")))
        .containsExactly("partition-range");
  }

  @Test
  void aCheckLeavesNoCounterStaticStateOrPrintedLine() throws Exception {
    Pipeline pipeline = pipeline("a 1\nb 1\n", "mapper: ~Mappers$Noisy");
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream before = System.out;
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      assertThat(pipeline.run().job("job1").counter("noisy", "seen")).isEqualTo(2);
    } finally {
      System.setOut(before);
    }
    assertThat(printed.toString(UTF_8).lines().filter(line -> line.startsWith("mapping")))
        .containsExactly("mapping a", "mapping b");
    assertThat(bench.output()).containsExactly("a\t1", "b\t2");
  }

  @Test
  void otherOutputsAreJudgedAndNeverWritten() throws Exception {
    String job =
        "mapper: ~Mappers$Ints, combiner: ~Reducers$Mean, reducer: ~Reducers$MeanElsewhere";
    assertThat(laws(pipeline(SCORES, job).set("elsewhere", bench.folder() + "/mean-")))
        .containsExactly("combiner-result");
    assertThat(bench.names("")).containsExactly("in.txt", "spec.yaml");
  }

  @Test
  void aMapperThatNeverReturnsInASampleHoldsUpNeitherTheRunNorItsSideFiles() throws Exception {
    bench.write("side.txt", "seen");
    Path release = bench.folder().resolve("release");
    RunResult result =
        pipeline("a 1\n", "mapper: ~Mappers$StuckInSample, files: [side.txt]")
            .set("release", release.toString())
            .run();
    assertThat(result.warnings()).singleElement().asString().contains("the checks ran out of time");
    assertThat(release).hasContent("seen");
  }

  @Test
  void aBadRecordAndAnExceptionAreTheRunsToReport() throws Exception {
    Pipeline pipeline = pipeline("", TOTALS);
    bench.write("in.txt", new byte[] {'a', ' ', '1', '\n', (byte) 0xFF, '\n'});
    assertThat(laws(pipeline)).isEmpty();
    assertThatThrownBy(pipeline::run)
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("in.txt:2");
    assertThatThrownBy(pipeline("a one\n", TOTALS)::run)
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("NumberFormatException");
  }

  private Pipeline pipeline(String input, String... jobs) throws IOException {
    return bench
        .pipeline(bench.write("spec.yaml", Specs.of(jobs)))
        .input(bench.write("in.txt", input));
  }

  private static List<String> laws(Pipeline pipeline) throws InterruptedException {
    return pipeline.check().findings().stream().map(Finding::law).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"reducers: 2", "sort: ~Marking$Order", "named-outputs: {more: {}}"})
  void aKeysStaticBlockTouchesNothing(String more) throws Exception {
    Path mark = bench.folder().resolve("mark");
    System.setProperty(Marking.FILE, mark.toString());
    CheckResult result = pipeline("a\n", "mapper: ~Marking$Keys, " + more).check();

    assertThat(mark).doesNotExist();
    assertThat(result.otherWarnings()).anyMatch(warning -> warning.contains("would have written"));
  }
}
