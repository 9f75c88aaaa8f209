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

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** For each law, jobs that break it. Their near twins are in {@link SoundJobsTest}. */
class LawsTest {
  @TempDir Path folder;

  static Stream<Arguments> errors() {
    return Stream.of(
        arguments("map-types", "mapper: ~Mappers$Nulls", SCORES, "writes null"),
        arguments("map-types", "mapper: ~Mappers$Subclasses", SCORES, "writes another class"),
        arguments(
            "round-trip",
            beans("Crossed"),
            SCORES,
            "readFields made   {name=ann, low=1005, high=5}"),
        arguments("round-trip", beans("TooWide"), SCORES, "EOFException"),
        arguments("round-trip", beans("Unassigned"), SCORES, "high=0}"),
        arguments("round-trip", beans("StaleOption"), SCORES, "keeps part of the record before"),
        arguments("round-trip", beans("NeverCleared"), SCORES, "keeps part of the record before"),
        arguments("round-trip", beans("Shared"), SCORES, "must not be static"),
        arguments(
            "total-order",
            scores("Score$Subtracting"),
            "a 2000000000\nb -2000000000\nc 1\n",
            "not transitive"),
        arguments(
            "total-order", SCORE + "sort: ~Comparators$NeverLess", SCORES, "not antisymmetric"),
        arguments(
            "total-order",
            SCORE + "sort: ~Comparators$NearPoints",
            lines(500, n -> "a " + (n < 497 ? 9 * n : n + 9000)),
            "not transitive"),
        arguments(
            "total-order",
            SCORE + "grouping: ~Comparators$WithoutInstances",
            "",
            "super(YourKey.class, true)"),
        arguments(
            "total-order",
            INTS + "sort: ~Comparators$AsNumbers",
            "1 1\n2 1\nx 1\n",
            "comparing '1' and 'x'"),
        arguments("total-order", INTS + "sort: ~Comparators$FromZero", SCORES, "its own offset"),
        arguments(
            "partition-range",
            INTS + "partitioner: ~Partitioners$Signed, reducers: 4",
            SCORES,
            "goes to partition -"),
        arguments(
            "partition-range",
            INTS + "partitioner: ~Partitioners$ThreeWays, reducers: 2",
            lines(9, n -> n + " 1"),
            "3 at least"),
        arguments(
            "partition-range",
            INTS + "partitioner: ~Partitioners$ThreeWays, reducers: auto",
            lines(9, n -> n + " 1"),
            "'auto' may pick"),
        arguments(
            "partition-range",
            INTS + "partitioner: ~Partitioners$FromTable, reducers: 2",
            SCORES,
            "(cy, 2) gets no partition"),
        arguments(
            "partition-stable",
            scores("Score$IdentityHash") + "reducers: 2",
            "ann 1\n",
            "hashCode"),
        arguments(
            "partition-stable",
            scores("Score$EnumHash") + "reducers: 2",
            SCORES,
            "different reducers"),
        arguments(
            "partition-stable", scores("Score$CachedHash") + "reducers: 3", SCORES, "a copy of it"),
        arguments(
            "partition-stable",
            INTS + "partitioner: ~Partitioners$RoundRobin, reducers: 2",
            SCORES,
            "a copy of it"),
        arguments(
            "partition-stable",
            INTS + "partitioner: ~Partitioners$AsFirstSeen, reducers: 3",
            SCORES,
            "in another task"),
        arguments(
            "groups-adjacent",
            SCORE + BY_NAME + "sort: ~Comparators$ByPoints",
            SCORES,
            "sorts between them"),
        arguments(
            "groups-adjacent",
            SCORE + "grouping: ~Comparators$SameNameOrNot, sort: ~Comparators$ByPoints",
            SCORES,
            "sorts between them"),
        arguments(
            "groups-adjacent",
            SCORE + BY_NAME + "sort: ~Comparators$ByPoints",
            "a 1\na 1\nb 1\n",
            "may come between"),
        arguments(
            "groups-whole",
            SCORE + BY_NAME + "reducers: 2",
            SCORES,
            "splits a group across reducers"),
        arguments(
            "sort-ties",
            INTS + "sort: ~Comparators$IgnoringCase, " + SUM,
            CASES,
            "the mapper writes (Ann, 1) (ann, 3)\n"),
        arguments(
            "sort-ties",
            scores("Score$ByPointsAlone") + SUM,
            SCORES,
            "merged, they give     'cy:2 4'"),
        arguments(
            "sort-ties",
            INTS + "sort: ~Comparators$IgnoringCase, " + SUM,
            lines(30_000, n -> "a 1") + "A 1\n",
            "(A, 1)"),
        arguments(
            "combiner-keys",
            INTS + "combiner: ~Reducers$Labelling",
            SCORES,
            "becomes (total of ann, 37)"),
        arguments(
            "combiner-keys",
            INTS + "combiner: ~Reducers$BackwardsInCleanup",
            SCORES,
            "out of order"),
        arguments(
            "combiner-result",
            both("Mean"),
            SCORES,
            "the mapper writes (ann, 5) (ann, 2) (ann, 30)\n"),
        arguments(
            "combiner-result",
            both("Mean"),
            lines(400_000, n -> "k" + n % 50 + " " + n * 31 % 997),
            "changes the job's result"),
        arguments("combiner-result", both("Count"), SCORES, "combined once"),
        arguments("combiner-result", both("AtLeastTen"), SCORES, "two spills"),
        arguments(
            "combiner-result",
            INTS + "combiner: ~Reducers$Squares, " + SUM,
            SCORES,
            "the mapper writes (ann, 5)\n"),
        arguments(
            "combiner-result",
            INTS + "combiner: ~Reducers$RunningSum, " + SUM,
            SCORES,
            "combined once"),
        arguments("completes", INTS + SUM, "a 1\na one\n", "in.txt:2"));
  }

  static Stream<Arguments> warnings() {
    return Stream.of(
        arguments("fields-written", beans("Forgetful"), SCORES, "'ann 5 1005' arrives as ' 5 0'"),
        arguments(
            "raw-order",
            scores("Score$RawlyUnsigned"),
            "a -1\na 1\n",
            "the shuffle finds 'a:1' < 'a:-1'"),
        arguments(
            "groups-whole",
            INTS + "partitioner: ~Partitioners$ByValue, reducers: 2",
            SCORES,
            "by its values"),
        arguments(
            "groups-whole",
            SCORE + BY_NAME + "partitioner: ~Partitioners$ByValue, reducers: 2",
            SCORES,
            "by its values"),
        arguments(
            "combiner-result", both("Mean"), lines(20, n -> "k" + n + " " + n * n), "was lent"),
        arguments(
            "combiner-result",
            INTS + "combiner: ~Reducers$Max, reducer: ~Reducers$First",
            SCORES,
            "changes the job's result"),
        arguments("value-order", both("First"), SCORES, "(ann, 2) (ann, 5) give 'ann 2'"),
        arguments(
            "value-order",
            "mapper: ~Mappers$Texts, combiner: ~Reducers$Join, reducer: ~Reducers$Join",
            SCORES,
            "'ann 2,5'"),
        arguments(
            "balance",
            INTS + SUM + ", reducers: 4",
            lines(1000, n -> (n % 10 == 0 ? "k" + n : "hot") + " 1"),
            "'hot' alone has 90%"),
        arguments("printable", beans("Bean"), SCORES, "has no toString"),
        arguments("completes", INTS + "reducer: ~Reducers$Both", "a 1\n", "ArrayIndexOutOfBounds"));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource({"errors", "io.mrspec.launcher.trial.check.SilentFaults#errors"})
  void refusesWithTheRecordsThatProveIt(String law, String job, String input, String shown)
      throws Exception {
    assertOnlyFinding(job, input, law, true, shown);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource({"warnings", "io.mrspec.launcher.trial.check.SilentFaults#warnings"})
  void warnsWithTheRecordsThatShowIt(String law, String job, String input, String shown)
      throws Exception {
    assertOnlyFinding(job, input, law, false, shown);
  }

  @Test
  void everyLawIsBrokenHereAndIsInTheManual() throws IOException {
    assertThat(
            Stream.of(errors(), warnings(), SilentFaults.errors())
                .flatMap(rows -> rows)
                .map(row -> row.get()[0]))
        .containsAll(Laws.names());
    assertThat(Files.readString(Path.of("../docs/checks.md")))
        .contains(Laws.names().stream().map(name -> "| `" + name + "` |").toList());
  }

  private void assertOnlyFinding(
      String job, String input, String law, boolean isError, String shown) throws Exception {
    assertThat(check(folder, job, input).findings())
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.toString())
                  .startsWith("spec.yaml:2: job 'job1': ")
                  .contains("[" + law + "]", shown);
              assertThat(finding.headline()).endsWith("[" + law + "]");
              assertThat(finding.isError()).as(finding.toString()).isEqualTo(isError);
            });
  }
}
