package io.mrspec.launcher.trial.check;

import static fixtures.checks.Specs.SCORES;
import static fixtures.checks.Specs.lines;
import static io.mrspec.launcher.trial.check.Jobs.BY_NAME;
import static io.mrspec.launcher.trial.check.Jobs.CASES;
import static io.mrspec.launcher.trial.check.Jobs.INTS;
import static io.mrspec.launcher.trial.check.Jobs.SCORE;
import static io.mrspec.launcher.trial.check.Jobs.SUM;
import static io.mrspec.launcher.trial.check.Jobs.beans;
import static io.mrspec.launcher.trial.check.Jobs.both;
import static io.mrspec.launcher.trial.check.Jobs.check;
import static io.mrspec.launcher.trial.check.Jobs.scores;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.SpecTest;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.check.CheckResult;
import io.mrspec.launcher.plan.Catalogue;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.Planner;
import io.mrspec.launcher.plan.UserCode;
import io.mrspec.launcher.trial.sample.Effort;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Jobs that come close to breaking a law, and must raise no alarm. */
class SoundJobsTest {
  private static final String FRACTIONS =
      lines(3000, n -> "k" + n % 3 + " " + (n % 2 == 0 ? 1 : -1) * ((n - n % 2) * 977.123 + 0.1));

  @TempDir Path folder;

  static Stream<Arguments> soundJobs() {
    return Stream.of(
        arguments(beans("Printed"), SCORES),
        arguments(beans("Tags"), SCORES),
        arguments(scores("Score$Subtracting"), SCORES),
        arguments(scores("Score$IdentityHash") + "reducers: 1", SCORES),
        arguments(
            scores("Score$ByPointsAlone") + "reducer: org.apache.hadoop.mapreduce.Reducer", SCORES),
        arguments(SCORE + "reducers: 3, " + SUM, SCORES),
        arguments(
            SCORE
                + BY_NAME
                + "partitioner: ~Partitioners$ByName, reducers: 2, reducer: ~Reducers$First",
            SCORES),
        arguments(SCORE + BY_NAME + "partitioner: range, reducers: 3, " + SUM, SCORES),
        arguments(SCORE + BY_NAME + "reducers: auto, " + SUM, SCORES),
        arguments(SCORE + "grouping: ~Comparators$SameNameOrNot, " + SUM, SCORES),
        arguments(INTS + "sort: ~Comparators$ReversedForBytes, " + SUM, SCORES),
        arguments(
            both("Sum") + ", sort: ~Comparators$IgnoringCase, grouping: ~Comparators$IgnoringCase",
            CASES + "ANN 9\n"),
        arguments(
            INTS + "partitioner: ~Partitioners$ThreeWays, reducers: 3", lines(900, n -> n + " 1")),
        arguments(
            both("Sum") + ", reducers: 4",
            lines(1000, n -> (n % 10 == 0 ? "k" + n : "hot") + " 1")),
        arguments(both("Max"), SCORES),
        arguments(both("Chance"), SCORES),
        arguments(INTS + "reducer: ~Reducers$RecordByRecord", SCORES),
        arguments(INTS + "reducer: ~Reducers$AskingAgain", SCORES),
        arguments(INTS + "reducer: ~Carriers$Marking", SCORES),
        arguments(INTS + "reducer: ~Carriers$WithFooter", SCORES),
        arguments(INTS + "reducer: ~Carriers$Best", SCORES),
        arguments(INTS + "reducer: ~Carriers$Configured, reducers: auto", SCORES),
        arguments(INTS + "reducer: ~Reducers$Chance, reducers: auto", SCORES),
        arguments(INTS + "combiner: ~Adders$Honest, " + SUM, SCORES),
        arguments("mapper: ~Tails$Careful, reducers: 2", "apple 1000\nfig 1\n"),
        arguments(Jobs.NUMBERS + "sort: ~Rankings$Exact", "a 1\nb 3000000001\nc " + Long.MIN_VALUE),
        arguments(Jobs.NUMBERS + "sort: ~Rankings$Cast", SCORES),
        arguments("mapper: ~Rankings$ByFraction, sort: ~Rankings$CastOfFractions", SCORES),
        arguments("mapper: ~Rankings$ByFraction, sort: ~Rankings$WholeParts", "a 0.5\nb 0.125\n"),
        arguments("mapper: ~Mappers$CopyingBest", "ann 5\ncy 7\ndee 5\n"),
        arguments(
            "mapper: ~Mappers$Sharing, combiner: ~Reducers$LargestFew, reducer: ~Reducers$Max",
            SCORES),
        arguments("mapper: ~Mappers$InCleanup, combiner: ~Reducers$Sum, " + SUM, SCORES),
        arguments(
            "mapper: ~Mappers$Doubles, combiner: ~Reducers$DoubleSum, reducer: ~Reducers$DoubleSum",
            FRACTIONS),
        arguments(
            "mapper: ~Mappers$Doubles, combiner: ~Reducers$FloatSum, reducer: ~Reducers$FloatSum",
            FRACTIONS));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("soundJobs")
  void findsNothingInASoundJob(String job, String input) throws Exception {
    CheckResult result = check(folder, job, input);
    assertThat(result.findings()).isEmpty();
    assertThat(result.isComplete()).as(result.notes().toString()).isTrue();
  }

  @Test
  void doesNotCallAJobSoundThatItCouldNotTry() throws Exception {
    String halvesOfGroups = lines(100_000, n -> "k" + n % 50_000 + " 1");
    for (CheckResult result :
        List.of(
            check(folder, both("Mean"), ""),
            check(folder, both("Mean") + ", checks: static", SCORES),
            check(folder, both("Mean") + ", checks: {skip: [combiner-result]}", SCORES),
            check(folder, INTS + "reducer: ~Reducers$Both", halvesOfGroups))) {
      assertThat(result.findings()).isEmpty();
      assertThat(result.summary()).isEqualTo("No error in what could be tried.");
    }
  }

  /** A run counts on this, and does not try them again. */
  @ParameterizedTest
  @MethodSource("bundledPipelines")
  void triesEveryLawOnABundledPipeline(String name) throws Exception {
    Workbench bench = new Workbench(folder);
    SpecTest test = catalogue().pipeline(name).orElseThrow().tests(new Problems()).get(0);
    Pipeline pipeline =
        bench.pipeline(name).input(bench.write(test.inputName(), String.join("\n", test.input())));
    test.params().forEach(pipeline::param);
    CheckResult result = pipeline.check();
    assertThat(result.summary()).as(result.toString()).isEqualTo("No fault found.");
  }

  @Test
  void triesEveryLawOnAJoin() throws Exception {
    Workbench bench = new Workbench(folder);
    bench.write("a.csv", "k,v\na,1\nb,2\na,3\n");
    String job = "{use: join, inputs: [{input: a.csv}, {input: a.csv}], with: {on: k}}";
    CheckResult result = bench.pipeline(bench.write("spec.yaml", "jobs: [" + job + "]")).check();
    assertThat(result.summary()).as(result.toString()).isEqualTo("No fault found.");
  }

  /** But for the join, whose two inputs only a spec can name. */
  static List<String> bundledPipelines() {
    return catalogue().pipelineNames().stream().filter(name -> !name.equals("join")).toList();
  }

  private static Catalogue catalogue() {
    return new Catalogue(new UserCode(List.of(), new File("")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "use: aggregate, with: {by: k} | true",
        "use: aggregate, with: {by: k}, reducers: 2 | false",
        "use: aggregate, with: {by: k}, conf: {a: b} | false",
        "use: aggregate, with: {by: k}, grouping: same-key | false",
        "mapper: {use: aggregate-rows, by: k} | false"
      })
  void aRunTriesABundledJobThatTheSpecHasChanged(String job, boolean isProven) throws Exception {
    Workbench bench = new Workbench(folder);
    Plan plan =
        bench
            .pipeline(bench.write("spec.yaml", "jobs: [{" + job + "}]"))
            .input(bench.write("in.csv", "k,v\na,1\n"))
            .plan(Planner.Purpose.CHECK);
    assertThat(Effort.isProven(plan)).isEqualTo(isProven);
  }
}
