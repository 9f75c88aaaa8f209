package io.mrspec.launcher.trial.check;

import static fixtures.checks.Specs.SCORES;
import static fixtures.checks.Specs.lines;
import static io.mrspec.launcher.trial.check.Jobs.INTS;
import static io.mrspec.launcher.trial.check.Jobs.NUMBERS;
import static io.mrspec.launcher.trial.check.Jobs.SUM;
import static io.mrspec.launcher.trial.check.Jobs.scores;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** For {@link LawsTest}: mistakes within one class, with which Hadoop would report success. */
final class SilentFaults {
  private static final String CAREFUL = "mapper: ~Tails$Careful, ";
  private static final String SHRINKING = "apple 1000\nfig 1\npear 22\nfig 3\n";
  private static final String TIED = "ann 5\nbob 5\ncy 7\ndee 5\n";

  private SilentFaults() {}

  static Stream<Arguments> errors() {
    return Stream.of(
        arguments(
            "overrides",
            "mapper: ~Mappers$Misnamed",
            "",
            "mapper(LongWritable, Text, Context) does not override"),
        arguments(
            "overrides",
            INTS + "reducer: ~Reducers$WithIterator",
            SCORES,
            "reduce(Text, Iterator, Context)"),
        arguments("overrides", INTS + "reducer: ~Carriers$LateCleanUp", SCORES, "cleanUp(Context)"),
        arguments("overrides", "mapper: [~Mappers$Misnamed, ~Mappers$Ints]", "", "Misnamed"),
        arguments(
            "raw-order",
            INTS + "sort: ~Comparators$ReversedForObjects",
            SCORES,
            "the shuffle finds 'ann' < 'bob'"),
        arguments(
            "reused-objects",
            INTS + "reducer: ~Reducers$Keeping",
            SCORES,
            "(ann, 5) (ann, 2) give 'ann 4'"),
        arguments(
            "reused-objects",
            INTS + "configure: ~Reducers$KeepingInAChain",
            SCORES,
            "(ann, 5) (ann, 2) give 'ann 4'"),
        arguments("reused-objects", "mapper: ~Mappers$KeepingBest", TIED, "would write 'cy 7 7'"),
        arguments(
            "total-order",
            "mapper: ~Rankings$ByFraction, sort: ~Rankings$CastOfFractions",
            "a 0.5\nb 0.125\n",
            "'0.5' = '1.25' and '1.25' = '2.0'"),
        arguments(
            "total-order",
            INTS + "sort: ~Rankings$CastOfWrittenFractions",
            "0.5 1\n0.125 1\n",
            "keys '0.5' and '0.125' tie"),
        arguments(
            "single-pass",
            INTS + "reducer: ~Reducers$TwoLoops",
            SCORES,
            "they would give 'ann 10'"),
        arguments("stale-bytes", "mapper: ~Tails$Lines", "apple\nfig\n", "'figle 1'"),
        arguments("stale-bytes", CAREFUL + "reducer: ~Tails$OfKeys", SHRINKING, "'figle'"),
        arguments(
            "stale-bytes",
            CAREFUL + "reducer: ~Tails$Sizes",
            SHRINKING,
            "they would give 'apple 4'"),
        arguments(
            "stale-bytes",
            "mapper: ~Mappers$Texts, reducer: ~Tails$OldOfValues",
            SHRINKING,
            "'fig 1000'"),
        arguments(
            "stale-bytes",
            CAREFUL + "partitioner: ~Tails$ByArray, reducers: 7",
            SHRINKING,
            "the partition of"),
        arguments("stale-bytes", CAREFUL + "sort: ~Tails$InOrder", SHRINKING, "the order of"),
        arguments(
            "stale-bytes", CAREFUL + "grouping: ~Tails$InOrder", SHRINKING, "grouping fixtures"),
        arguments(
            "total-order",
            scores("Score$NeverEqual") + SUM,
            "a 1\nb 1\na 1\n",
            "they would give 'a:1 2'"),
        arguments(
            "total-order",
            NUMBERS + "sort: ~Rankings$NeverZero, reducer: ~Rankings$Distinct",
            TIED,
            "give '5' '5'"),
        arguments(
            "overflow",
            NUMBERS + "sort: ~Rankings$Cast",
            "a 1\nb 3000000001\n",
            "from 1 to 3000000001"),
        arguments(
            "overflow", INTS + "sort: ~Rankings$CastOfText", "5 1\n3000000005 1\n", "Long.compare"),
        arguments(
            "overflow",
            scores("Score$Subtracting"),
            "a 2000000000\nb -2000000000\n",
            "from -2000000000"),
        arguments(
            "adds-sums",
            INTS + "combiner: ~Adders$Largest, reducer: ~Adders$Largest",
            SCORES,
            "the launcher would make (ann, 37)"),
        arguments(
            "adds-sums",
            INTS + "combiner: ~Adders$Capped, reducer: ~Adders$Capped",
            "a 1\n",
            "it makes (a, 100000)"),
        arguments(
            "reducer-count",
            INTS + "reducer: ~Carriers$Best, reducers: auto",
            SCORES,
            "'auto' may pick"),
        arguments(
            "reducer-count",
            NUMBERS + "reducer: ~Rankings$Numbered, reducers: auto",
            "a 1\nb 2\n",
            "they give '1 a' '1 b'"));
  }

  static Stream<Arguments> warnings() {
    String ranked = NUMBERS + "sort: ~Rankings$NeverZero";
    return Stream.of(
        arguments("stale-bytes", "mapper: ~Tails$Lines", "fig\nyam\n", "one was put there"),
        arguments("stale-bytes", INTS + "reducer: ~Tails$OfKeys", "fig 1\nyam 2\n", "'fig7'"),
        arguments("total-order", scores("Score$NeverEqual"), SCORES, "unequal to itself"),
        arguments("total-order", scores("Score$NeverEqual") + SUM, SCORES, "does no harm"),
        arguments(
            "total-order",
            ranked + ", reducers: auto",
            lines(3000, n -> "k" + n + " " + n % 7),
            "does no harm"),
        arguments("total-order", ranked + ", reducer: ~Rankings$FirstName", TIED, "does no harm"),
        arguments(
            "overflow",
            NUMBERS + "sort: ~Rankings$Cast",
            lines(100_000, n -> "a " + n),
            "with larger values"),
        arguments(
            "reducer-count",
            INTS + "reducer: ~Carriers$Best, reducers: 3",
            SCORES,
            "with 3 they give"));
  }
}
