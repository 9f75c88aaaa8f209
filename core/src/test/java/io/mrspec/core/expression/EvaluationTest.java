package io.mrspec.core.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.row.Aggregate;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.State;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What DuckDB can't say: which rows fail, where we differ, and what plugins add. */
final class EvaluationTest {
  private static final TestRows TEXTS = TestRows.of(Column.text("s"), "5", "n/a", null, "x");
  private static final String NOT_A_NUMBER = "failed: cast(s as int): 'x' is not a number";

  @Test
  void aRowFailsOnlyInTheBranchThatItTakes() {
    assertThat(TEXTS.printed("case when s = 'n/a' then 0 else cast(s as int) end"))
        .containsExactly("5", "0", "null", NOT_A_NUMBER);
    assertThat(TEXTS.printed("s = 'n/a' or s::int > 1"))
        .containsExactly("true", "true", "null", NOT_A_NUMBER);
    assertThat(TEXTS.printed("coalesce(if(s = 'n/a', 0, null), s::int, length(s::date::text))"))
        .containsExactly("5", "0", "null", NOT_A_NUMBER);
    assertThat(TEXTS.printed("try_cast(s as int)")).containsExactly("5", "null", "null", "null");
  }

  @Test
  void aFilterReportsAFailedRowOnceAndDropsIt() {
    List<Integer> failed = new ArrayList<>();
    Expression condition =
        TEXTS.scope().condition("s is distinct from 'n/a' and s::int is null and s::date is null");
    assertThat(TEXTS.kept(condition, failed)).containsExactly(2);
    assertThat(failed).containsExactly(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
      x / 0                                         # null
      x % 0                                         # null
      x || ''                                       # 2.5
      'n' || x + 1 || 'n'                           # n3.5n
      round(-x)                                     # -3
      round(x::float)                               # 3
      0.1 + 0.2 = 0.3                               # true
      case -x when -2.5 then 'a' end                # a
      case (x) + 1 when 1 then 'a' else 'b' end     # b
      timestamp '2026-01-31 08:05:00+02:00'         # 2026-01-31 06:05:00
      strptime('31/Jan/2026:23:30 -0100', '%d/%b/%Y:%H:%M %z') # 2026-02-01 00:30:00
      date_part('dow', date '2026-02-01')           # 0
      round(power(x, 2) + ln(exp(1)) + log10(100), 9) # 9.25
      substr('abc', x)                              # failed: substr('abc', x): 2.50 is not a whole number of 64 bits
      date '9999-12-31' + floor(x)                  # failed: date '9999-12-31' + floor(x): the date is outside the years 0 to 9999
      cast(x * 100 as tinyint)                      # failed: cast(x * 100 as tinyint): 250.00 is out of the type's range
      sqrt(-x)                                      # failed: sqrt(cast(0 - x as float)): it has no value for -2.5
      """)
  void gives(String text, String value) {
    assertThat(TestRows.of(Column.number("x"), new BigDecimal("2.50")).printed(text))
        .containsExactly(value);
  }

  @Test
  void arithmeticIsExactTo38DigitsOrFails() {
    Random random = new Random(1);
    List<List<Object>> pairs =
        Stream.generate(() -> List.<Object>of(randomNumber(random), randomNumber(random)))
            .limit(4000)
            .toList();
    TestRows rows = new TestRows(List.of(Column.number("a"), Column.number("b")), pairs);
    Map<String, BinaryOperator<BigDecimal>> operations =
        Map.of(
            "a + b", BigDecimal::add,
            "a - b", BigDecimal::subtract,
            "a * b", BigDecimal::multiply,
            "a % b", BigDecimal::remainder,
            "least(a, b)", BigDecimal::min,
            "abs(a)", (a, b) -> a.abs(),
            "if(a < b, 1, 0)", (a, b) -> a.compareTo(b) < 0 ? BigDecimal.ONE : BigDecimal.ZERO,
            "round(a, 2)", (a, b) -> a.setScale(2, RoundingMode.HALF_UP),
            "ceil(a)", (a, b) -> a.setScale(0, RoundingMode.CEILING));
    operations.forEach(
        (text, plain) -> {
          List<String> printed = rows.printed(text);
          for (int row = 0; row < pairs.size(); row++) {
            String exact =
                plain
                    .apply((BigDecimal) pairs.get(row).get(0), (BigDecimal) pairs.get(row).get(1))
                    .stripTrailingZeros()
                    .toPlainString();
            boolean fits = exact.replaceAll("^-?0?|\\.", "").length() <= 38;
            assertThat(printed.get(row))
                .as("%s of %s", text, pairs.get(row))
                .satisfies(
                    value ->
                        assertThat(
                                fits ? value.equals(exact) : value.contains("more than 38 digits"))
                            .isTrue());
          }
        });
  }

  /** Often at the edge of what is packed. */
  private static BigDecimal randomNumber(Random random) {
    BigInteger digits =
        random.nextInt(4) == 0
            ? BigInteger.TWO.pow(58).add(BigInteger.valueOf(random.nextInt(3) - 1))
            : new BigInteger(1 + random.nextInt(80), random).add(BigInteger.ONE);
    return new BigDecimal(
        random.nextBoolean() ? digits : digits.negate(),
        random.nextBoolean() ? 0 : random.nextInt(22));
  }

  @Test
  void tasksFindInstalledFunctionsInTheConfiguration() {
    Functions installed =
        Functions.of(Map.of("Year", FiscalYear.class, "rows", RowCount.class, "odd", String.class));
    Configuration conf = new Configuration(false);
    installed.settings().forEach(conf::set);
    TestRows days =
        TestRows.of(Column.date("d"), LocalDate.of(2026, 11, 1), null, LocalDate.of(1800, 1, 1));
    Scope scope = Scope.of(days.columns(), Functions.read(conf));

    assertThat(days.printed(scope.items("YEAR(d)").get(0).expression()))
        .containsExactly(
            "FY2027", "null", "failed: year(d): '1800-01-01' is before the books began");
    assertThat(scope.grouping("", "rows(d) + 1", "").calls().get(0).installed())
        .containsInstanceOf(RowCount.class);
    assertThatThrownBy(() -> scope.items("year(1)")).hasMessageContaining("takes (date)");
    assertThatThrownBy(() -> scope.items("odd(d)")).hasMessageContaining("neither");
    assertThat(installed.classesFor(List.of("*, d desc", "year(d) as y, count(*)")))
        .containsExactly(FiscalYear.class);
    assertThat(installed.classesFor(List.of("d + 1")))
        .singleElement()
        .asString()
        .contains("jsqlparser");
  }

  public static final class FiscalYear implements RowFunction {
    @Override
    public List<Column.Type> parameters() {
      return List.of(Column.Type.DATE);
    }

    @Override
    public Column.Type result() {
      return Column.Type.TEXT;
    }

    @Override
    public Object apply(List<Object> arguments) {
      int year = ((LocalDate) arguments.get(0)).plusMonths(3).getYear();
      if (year < 1900) {
        throw new BadRowException("is before the books began");
      }
      return "FY" + year;
    }
  }

  public static final class RowCount implements Aggregate {
    @Override
    public int slots() {
      return 1;
    }

    @Override
    public void add(State state, Row row, Column input) {
      state.setWhole(0, state.whole(0) + 1);
    }

    @Override
    public void merge(State state, State other) {
      state.setWhole(0, state.whole(0) + other.whole(0));
    }

    @Override
    public BigDecimal finish(State state) {
      return BigDecimal.valueOf(state.whole(0));
    }
  }
}
