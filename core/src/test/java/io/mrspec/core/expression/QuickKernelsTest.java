package io.mrspec.core.expression;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Rows that are alike take the quick loops, which random rows seldom do. */
final class QuickKernelsTest {
  private static final Map<String, BinaryOperator<BigDecimal>> OPERATIONS =
      Map.of(
          "a + b", BigDecimal::add,
          "a - b", BigDecimal::subtract,
          "a * b", BigDecimal::multiply,
          "if(a < b, 1, 0)", (a, b) -> truth(a.compareTo(b) < 0),
          "if(a >= b, 1, 0)", (a, b) -> truth(a.compareTo(b) >= 0),
          "if(a <> b, 1, 0)", (a, b) -> truth(a.compareTo(b) != 0),
          "if(a > 0, a - b, b)", (a, b) -> a.signum() > 0 ? a.subtract(b) : b);

  @Property(tries = 300, seed = "1")
  void columnsOfOneScaleEachReckonExactlyAtAnySize(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<BigDecimal> ones = numbers(random);
    Supplier<BigDecimal> others = numbers(random);
    List<List<Object>> pairs =
        Stream.generate(() -> List.<Object>of(ones.get(), others.get())).limit(14).toList();
    TestRows rows = new TestRows(List.of(Column.number("a"), Column.number("b")), pairs);

    OPERATIONS.forEach(
        (text, operation) ->
            assertThat(rows.printed(text))
                .as("%s of %s", text, pairs)
                .isEqualTo(
                    pairs.stream()
                        .map(
                            pair ->
                                operation.apply((BigDecimal) pair.get(0), (BigDecimal) pair.get(1)))
                        .map(result -> result.stripTrailingZeros().toPlainString())
                        .toList()));
  }

  @Test
  void daysThatShareASlotOfTheMemoKeepTheirOwnResults() {
    LocalDateTime first = LocalDateTime.of(1969, 12, 31, 23, 5);
    LocalDateTime later = first.plusDays(1 << 14);
    TestRows times =
        TestRows.of(
            Column.timestamp("t"), first, later, first.minusHours(2), null, first.plusHours(1));

    assertThat(
            times.printed(
                "strftime(t, '%Y-%m-%d %H') || ' ' || year(t) || ' ' || date_trunc('month', t)::date"))
        .containsExactly(
            "1969-12-31 23 1969 1969-12-01",
            "2014-11-09 23 2014 2014-11-01",
            "1969-12-31 21 1969 1969-12-01",
            "null",
            "1970-01-01 00 1970 1970-01-01");
  }

  @Test
  void textsThatStartAlikeAreToldApart() {
    TestRows texts =
        TestRows.of(Column.text("s"), "delivered", "delivereD", "deliver", "", null, "a", "a\0");

    assertThat(texts.printed("s in ('a', 'delivered', 'delivery')"))
        .containsExactly("true", "false", "false", "false", "null", "true", "false");
    assertThat(texts.printed("s <> 'delivered'"))
        .containsExactly("false", "true", "true", "true", "null", "true", "true");
  }

  private static Supplier<BigDecimal> numbers(Random random) {
    int bits = random.nextBoolean() ? random.nextInt(4) : random.nextInt(60);
    int scale = random.nextInt(1 + random.nextInt(13));
    return () -> BigDecimal.valueOf(random.nextLong() >> (63 - bits), scale);
  }

  private static BigDecimal truth(boolean holds) {
    return holds ? BigDecimal.ONE : BigDecimal.ZERO;
  }
}
