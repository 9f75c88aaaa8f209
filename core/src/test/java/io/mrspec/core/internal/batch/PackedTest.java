package io.mrspec.core.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class PackedTest {
  @Property(tries = 20_000, seed = "1")
  void arithmeticIsExactOrSaysThatItIsNot(@ForAll long seed) {
    Random random = new Random(seed);
    long one = any(random);
    long other = any(random);

    check(Packed.sum(one, other), one, other, BigDecimal::add);
    check(Packed.difference(one, other), one, other, BigDecimal::subtract);
    check(Packed.product(one, other), one, other, BigDecimal::multiply);
  }

  @Property(tries = 300, seed = "2")
  void columnsOfAnyScalesAddUpAndGiveTheirExtremes(@ForAll long seed) {
    Random random = new Random(seed);
    int count = 300;
    int oddity = 1 << random.nextInt(8);
    Numbers column = new Numbers(count);
    int[] places = random.ints(count, 0, 3).map(group -> 3 * group).toArray();
    for (int row = 0; row < count; row++) {
      column.packed()[row] = random.nextInt(oddity) == 0 ? any(random) : Packed.of(row - 99, 2);
    }
    Numbers states = new Numbers(9);

    states.addAll(places, 0, column, 0, count);
    states.keepAllLeast(1, places, 1, column, 0, count);
    states.keepAllLeast(-1, places, 2, column, 0, count);

    List<BigDecimal> values =
        IntStream.range(0, count)
            .filter(row -> places[row] == 3 && !column.isMissing(row))
            .mapToObj(column::exact)
            .toList();
    assertThat(states.exact(3)).isEqualByComparingTo(values.stream().reduce(BigDecimal::add).get());
    assertThat(states.exact(4)).isEqualByComparingTo(Collections.min(values));
    assertThat(states.exact(5)).isEqualByComparingTo(Collections.max(values));
  }

  private static void check(long result, long one, long other, BinaryOperator<BigDecimal> exact) {
    if (one == Packed.MISSING || other == Packed.MISSING) {
      assertThat(result).isEqualTo(Packed.NONE);
      return;
    }
    BigDecimal expected = exact.apply(valueOf(one), valueOf(other));
    if (result != Packed.NONE) {
      assertThat(valueOf(result)).isEqualTo(expected);
    } else {
      int scale = expected.scale();
      assertThat(
              scale > 18
                  || Stream.of(
                          expected, valueOf(one).setScale(scale), valueOf(other).setScale(scale))
                      .anyMatch(each -> each.unscaledValue().bitLength() > 57))
          .isTrue();
    }
  }

  private static BigDecimal valueOf(long packed) {
    return BigDecimal.valueOf(Packed.unscaled(packed), Packed.scale(packed));
  }

  private static long any(Random random) {
    return random.nextInt(10) == 0
        ? Packed.MISSING
        : Packed.of(
            random.nextLong() >> (5 + random.nextInt(59)), random.nextInt(1 + random.nextInt(19)));
  }
}
