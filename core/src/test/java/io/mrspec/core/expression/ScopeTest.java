package io.mrspec.core.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ScopeTest {
  private static final Scope ORDERS =
      scope(
          Column.number("qty"),
          Column.number("Price").asRead(),
          Column.text("status"),
          Column.date("day"),
          Column.text("Order Date"),
          Column.number("user.id"));
  private static final TestRows THREE = TestRows.of(Column.number("x"), BigDecimal.valueOf(3));

  @Test
  void namesItemsByAliasOrTextAndColumnsAsTheInputSpellsThem() {
    List<Item> items =
        ORDERS.items(
            "PRICE, qty*price, \"order date\", User.Id, 1 as \"a, \"\"b\"\"\", -- why\n qty as end,");
    assertThat(items)
        .extracting(Item::name)
        .containsExactly("Price", "qty*price", "Order Date", "user.id", "a, \"b\"", "end");
    assertThat(items)
        .extracting(item -> item.column().isAsRead())
        .containsExactly(true, false, false, false, false, false);
  }

  @Test
  void starIsEveryColumnButTheExcluded() {
    assertThat(
            ORDERS.items("* exclude (price, \"Order Date\"), qty + 1 as more, more * 2 as price"))
        .extracting(item -> item.name() + "=" + item.expression())
        .containsExactly(
            "qty=qty",
            "status=status",
            "day=day",
            "user.id=user.id",
            "more=qty + 1",
            "price=(qty + 1) * 2");
  }

  @Test
  void anItemThatMeansNothingElseIsTheColumnOfItsText() {
    Scope scope =
        scope(
            Column.number("count(*)"),
            Column.text("Price ($)"),
            Column.number("2020"),
            Column.text("Order Date"));
    assertThat(scope.order("count(*) desc, Price ($), 2020, order date asc"))
        .extracting(item -> item.expression().asColumn().orElseThrow().name() + item.isDescending())
        .containsExactly("count(*)true", "Price ($)false", "2020false", "Order Datefalse");
    assertThatThrownBy(() -> scope.grouping("", "sum(2020)", ""))
        .hasMessageContaining("double quotes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "day",
        "month",
        "time",
        "user",
        "status",
        "mode",
        "key",
        "value",
        "order",
        "date",
        "top",
        "low",
        "high",
        "end",
        "from",
        "desc",
        "in",
        "select",
        "group",
        "interval",
        "timestamp",
        "cast",
        "count",
        "left",
        "filter",
        "größe",
        "温度",
        "2nd",
        "a$b",
        "n0"
      })
  void takesKeywordsAndAnyLettersAsNames(String name) {
    TestRows rows = TestRows.of(Column.number(name), BigDecimal.valueOf(3));
    assertThat(
            rows.printed(
                "case when @ between @ and abs(@) then @ - -@ else @ end as @".replace("@", name)))
        .containsExactly("6");
    assertThat(rows.scope().order(name + " desc, " + name))
        .extracting(Item::isDescending)
        .containsExactly(true, false);
  }

  @Test
  void aColumnWinsOverAnAliasButAsAWholeItemOfAnOrder() {
    Scope scope = ORDERS.withAliases(ORDERS.items("-qty as qty, price * 2 as twice"));
    assertThat(scope.condition("qty > twice")).hasToString("qty > (Price * 2)");
    assertThat(scope.order("qty, qty + 1, 2 desc nulls last"))
        .extracting(item -> item.expression().toString())
        .containsExactly("0 - qty", "qty + 1", "Price * 2");
  }

  @Test
  void theVerySpellingChoosesAmongColumnsThatDifferInCase() {
    Scope scope = scope(Column.number("Id"), Column.text("ID"));
    assertThat(scope.items("*")).hasSize(2);
    assertThat(scope.items("ID").get(0).expression().type()).isEqualTo(Column.Type.TEXT);
    assertThatThrownBy(() -> scope.items("id")).hasMessageContaining("could be 'Id' or 'ID'");
  }

  @Test
  void givesTermsColumnsAndEquality() {
    Expression condition =
        ORDERS.condition("day >= '2026-01-01' and (qty between 1 and 2 * 3 and status != 'x')");
    assertThat(condition.terms())
        .extracting(Expression::toString)
        .containsExactly("day >= date '2026-01-01'", "qty >= 1", "qty <= 6", "status <> 'x'");
    assertThat(condition.columns())
        .extracting(Column::name)
        .containsExactly("day", "qty", "status");
    assertThat(ORDERS.condition("(QTY)>1"))
        .isEqualTo(ORDERS.condition("qty > 1"))
        .isNotEqualTo(ORDERS.condition("qty >= 1"));
    assertThat(
            scope(Column.date("day"))
                .termsWithin("qty > 1 and (day < '2026-01-01' and (day is null or qty = 1))"))
        .extracting(Expression::toString)
        .containsExactly("day < date '2026-01-01'");
  }

  @Test
  void groupingSharesCallsAndReadsOnlyGroupsAndResults() {
    Grouping grouping =
        ORDERS.grouping(
            "month(day) as month, status",
            "sum(qty) as qty, max(price) - SUM(qty), month(day) + 1 as next, avg(distinct qty), count(*) filter (where month = 1) as n",
            "qty > 1 and count(*) > next and status <> 'x'");
    assertThat(grouping.calls())
        .extracting(
            call ->
                call.kind()
                    + (call.isDistinct() ? " distinct " : " ")
                    + call.argument().map(Expression::toString).orElse("*")
                    + " "
                    + call.result().type())
        .containsExactly(
            "SUM qty number",
            "MAX Price number",
            "AVG distinct qty float",
            "COUNT case when month(cast(day as timestamp)) = 1 then 1 else null end number",
            "COUNT * number");
    assertThat(grouping.values())
        .extracting(item -> item.name() + "=" + item.expression())
        .startsWith(
            "qty=\"sum(qty)\"",
            "max(price) - SUM(qty)=\"max(Price)\" - \"sum(qty)\"",
            "next=month + 1");
    assertThat(grouping.having().orElseThrow().columns())
        .extracting(Column::name)
        .containsExactly("sum(qty)", "count(*)", "month", "status");
  }

  @Test
  void pairsJoinKeysAndFindsTheirType() {
    Scope other = scope(Column.text("QTY"), Column.timestamp("at"), Column.text("state"));
    assertThat(JoinKey.listOf("qty, day = at and lower(status) = state", ORDERS, other))
        .extracting(key -> key.left() + " " + key.right() + " " + key.type())
        .containsExactly("qty QTY number", "day at timestamp", "lower(status) state text");
    assertThatThrownBy(() -> JoinKey.listOf("status", ORDERS, other))
        .hasMessageContainingAll("second input", "'state'");
    assertThatThrownBy(() -> JoinKey.listOf("qty = at", ORDERS, other))
        .hasMessageContaining("one type");
    assertThatThrownBy(() -> JoinKey.listOf("qty < at", ORDERS, other))
        .hasMessageContaining("go in 'where'");
    assertThatThrownBy(() -> JoinKey.listOf("qty = 1", ORDERS, other))
        .hasMessageContaining("go in 'where'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      1 + pirce               | at character 5 of `1 + pirce`: unknown column 'pirce'; did you mean 'Price'? The columns are qty, Price, status, day, "Order Date", user.id
      status = "paid"         | single quotes
      lowr(status)            | did you mean 'lower'?
      status + 1              | status is text
      status > 1              | one type
      qty like '1%'           | cast(x as TYPE)
      day > '2026-02-30'      | no day or time that exists
      qty price               | at character 5 of `qty price`: 'price' can't stand here
      qty in (select qty)     | no statements or subqueries
      abs(qty) over ()        | no window functions
      (qty + 1                | close each (
      qty +                   | missing after '+'
      qty + 1)                | at character 8
      status = 'paid          | never closed
      qty,, price             | an item is missing
      qty, price as QTY       | two columns would be called 'QTY'
      sum(qty)                | only in 'values' and 'having'
      cast(qty as integr)     | unknown type 'integr'
      cast(day as int)        | epoch
      day + interval 1 day    | no intervals
      strftime(day, '%Q')     | after a %
      strftime(day, status)   | must be a text in quotes
      date_trunc('age', day)  | choose from year
      regexp_matches(status, '(') | RE2
      case when qty then 1 end | no condition
      qty desc                | only an order
      trim('x' from status)   | at character
      abs((qty, price))       | takes
      qty in 1                | brackets
      round(qty)(2)           | '(' can't stand here
      qty = price(+)          | ')' can't stand here
      abs(qty desc)           | only an order
      """)
  void refusesMistakesWithTheirPlaceAndCure(String text, String message) {
    assertThatThrownBy(() -> ORDERS.items(text))
        .isInstanceOf(ExpressionException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      sum(qty) + price  | at character 12 of `sum(qty) + price`: 'Price' has many values
      sum(status)       | status is text
      sum(max(qty))     | not within another
      sum(*)            | takes one column
      max(qty, price)   | greatest
      count(*) as day   | two columns
      """)
  void refusesMistakesInValues(String values, String message) {
    assertThatThrownBy(() -> ORDERS.grouping("day", values, ""))
        .hasMessageStartingWith("values: ")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "(|)",
        "abs(|)",
        "(0 + |)",
        "case when x < 0 then 1 else | end",
        "cast(| as int)",
        "nullif(|, 0)"
      })
  void takesAHundredLevelsAndNoMore(String open, String close) {
    assertThat(THREE.printed((open + " ").repeat(100) + "x" + (" " + close).repeat(100)))
        .containsExactly("3");
    assertThatThrownBy(
            () -> THREE.printed((open + " ").repeat(101) + "x" + (" " + close).repeat(101)))
        .hasMessageContaining("100 levels");
  }

  @Test
  void tokensAtRandomAreReadToTheEndOrRefusedWithAPlace() {
    List<String> words =
        List.of(
            "qty",
            "qty",
            "1",
            "'a'",
            "(",
            "(",
            ")",
            ")",
            ",",
            "+",
            "-",
            "*",
            "=",
            "<",
            "||",
            "::",
            "int",
            "abs(",
            "count(",
            "cast(",
            "extract(",
            "not",
            "and",
            "is",
            "null",
            "in",
            "between",
            "like",
            "escape",
            "case",
            "when",
            "then",
            "else",
            "end",
            "as",
            "from",
            "distinct",
            "filter",
            "where",
            "date",
            "desc");
    Random random = new Random(1);
    for (int tries = 0; tries < 500 * Integer.getInteger("seeds", 8); tries++) {
      String text =
          String.join(
              " ",
              random.ints(1 + random.nextInt(7), 0, words.size()).mapToObj(words::get).toList());
      Throwable thrown = catchThrowable(() -> ORDERS.items(text + " + price as z"));
      if (thrown == null) {
        List<Item> items = ORDERS.items(text + " + price as z");
        assertThat(items.get(items.size() - 1).expression().columns())
            .as(text)
            .extracting(Column::name)
            .contains("Price");
      } else {
        assertThat(thrown)
            .as(text)
            .isInstanceOf(ExpressionException.class)
            .hasMessageStartingWith("at character");
      }
    }
  }

  @Test
  void takesLongFlatLists() {
    assertThat(THREE.printed(joined(3000, "x = %d", " or "))).containsExactly("true");
    assertThat(THREE.printed("x in (" + joined(60_000, "%d", ",") + ")")).containsExactly("true");
    assertThat(THREE.printed(joined(900, "x", " + "))).containsExactly("2700");
  }

  @Test
  void refusesWhatWouldGrowOutOfHand() {
    String doubling =
        IntStream.range(1, 60)
            .mapToObj(n -> "a%d + a%<d as a%d".formatted(n - 1, n))
            .collect(Collectors.joining(","));
    assertThatThrownBy(() -> THREE.scope().items("x as a0, " + doubling))
        .hasMessageContaining("50,000");
    for (String text :
        List.of(joined(20_000, "x", "*"), joined(5000, "x", "-"), "not ".repeat(20_000) + "true")) {
      assertThatThrownBy(() -> THREE.printed(text)).hasMessageContaining("1,000 operators");
    }
  }

  private static String joined(int count, String format, String separator) {
    return IntStream.range(0, count)
        .mapToObj(n -> format.replace("%d", "" + n))
        .collect(Collectors.joining(separator));
  }

  private static Scope scope(Column... columns) {
    return Scope.of(List.of(columns), Functions.BUILT_IN);
  }
}
