package io.mrspec.core.expression;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds random expressions on random rows to DuckDB's values. {@code -Dseeds=N} tries more. */
final class DuckDbExpressionsTest {
  private static final int SEEDS = Integer.getInteger("seeds", 8);
  private static final int TRIES_PER_TABLE = 100;
  private static final List<Column> COLUMNS =
      List.of(
          Column.number("i"),
          Column.number("n"),
          Column.number("big"),
          Column.of("f", Column.Type.FLOAT),
          Column.text("s"),
          Column.text("t"),
          Column.of("b", Column.Type.BOOLEAN),
          Column.date("d"),
          Column.timestamp("ts"));
  private static final String TABLE =
      "create or replace table rows (i bigint, n decimal(9, 3), big decimal(19, 3), f double, s text, t text, b boolean, d date, ts timestamp)";
  private static final List<String> PIECES =
      List.of("a", "a", "b", "A", " ", ",", "%", "_", "é", "ß", "温", "😀", "\n", "\u00a0", "'");
  private static final List<String> VALUES =
      List.of(
          "12",
          " -7 ",
          "2.5",
          "0.0625",
          "1e3",
          "007",
          "true",
          "N",
          "2026-01-31",
          "2026-02-30",
          "1969-7-4",
          "2025/12/31 23:59",
          "2026-01-31T08:05:00.25Z");

  @Test
  void randomExpressionsGiveDuckDbsValues() throws SQLException {
    List<String> differences = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute("set threads = 1; set TimeZone = 'UTC'");
      for (int seed = 0; seed < SEEDS && differences.size() < 25; seed++) {
        Random random = new Random(seed);
        TestRows rows =
            new TestRows(
                COLUMNS, IntStream.range(0, 30).mapToObj(row -> randomRow(random)).toList());
        load(rows, duck);
        RandomSql sql = new RandomSql(random);
        for (int done = 0; done < TRIES_PER_TABLE; done++) {
          String both = sql.expression(1 + random.nextInt(3));
          try {
            compare(both, rows, duck, differences);
          } catch (SQLException | ExpressionException e) {
            differences.add(RandomSql.theirs(both) + ": " + e);
          }
        }
      }
    }
    assertThat(String.join("\n", differences)).isEmpty();
  }

  private static void compare(String both, TestRows rows, Connection duck, List<String> differences)
      throws SQLException {
    Expression expression = rows.scope().items(RandomSql.ours(both)).get(0).expression();
    List<Object> ours = rows.values(expression);
    try (Statement statement = duck.createStatement();
        ResultSet result =
            statement.executeQuery(
                "select cast((" + RandomSql.theirs(both) + ") as text) from rows order by rowid")) {
      for (int row = 0; row < ours.size(); row++) {
        assertThat(result.next()).isTrue();
        if (!isSame(ours.get(row), result.getString(1))) {
          differences.add(
              "%s on %s: %s, not %s"
                  .formatted(
                      RandomSql.ours(both),
                      rows.rows().get(row),
                      ours.get(row),
                      result.getString(1)));
          return;
        }
      }
    }
    if (expression.type() == Column.Type.BOOLEAN) {
      assertThat(rows.kept(expression, new ArrayList<>()))
          .as(both)
          .isEqualTo(
              IntStream.range(0, ours.size())
                  .filter(row -> Objects.equals(ours.get(row), true))
                  .boxed()
                  .toList());
    }
  }

  private static boolean isSame(Object ours, String theirs) {
    if (ours == null || theirs == null) {
      return ours == null && theirs == null;
    } else if (ours instanceof BigDecimal number) {
      return number.compareTo(new BigDecimal(theirs)) == 0;
    } else if (ours instanceof Double real) {
      return Math.abs(real - Double.parseDouble(theirs)) <= 1e-14 * Math.abs(real);
    } else if (ours instanceof LocalDateTime time) {
      return time.equals(LocalDateTime.parse(theirs.replace(' ', 'T')));
    }
    return ours.toString().equals(theirs);
  }

  private static List<Object> randomRow(Random random) {
    LocalDate day =
        LocalDate.of(random.nextBoolean() ? 2025 : 1950 + random.nextInt(100), 12, 20)
            .plusDays(random.nextInt(random.nextBoolean() ? 20 : 366));
    List<Object> row =
        new ArrayList<>(
            List.of(
                BigDecimal.valueOf(random.nextInt(17) - 8),
                BigDecimal.valueOf((random.nextInt(401) - 200) * 5L, random.nextInt(4)),
                BigDecimal.valueOf(random.nextLong() % 1_000_000_000_000L, random.nextInt(4)),
                random.nextBoolean() ? random.nextInt(40) / 4.0 - 5 : random.nextGaussian() * 100,
                random.nextInt(3) == 0
                    ? VALUES.get(random.nextInt(VALUES.size()))
                    : randomText(random, 9),
                randomText(random, 3),
                random.nextBoolean(),
                day,
                day.atStartOfDay()
                    .plusSeconds(random.nextLong(3) * random.nextInt(90_000))
                    .plusNanos(random.nextLong(2) * random.nextInt(1_000_000) * 1000)));
    row.replaceAll(value -> random.nextInt(9) == 0 ? null : value);
    return row;
  }

  private static String randomText(Random random, int longest) {
    int kinds = random.nextBoolean() ? 8 : PIECES.size();
    return String.join(
        "", random.ints(random.nextInt(longest), 0, kinds).mapToObj(PIECES::get).toList());
  }

  private static void load(TestRows rows, Connection duck) throws SQLException {
    try (Statement statement = duck.createStatement()) {
      statement.execute(TABLE);
    }
    try (PreparedStatement insert =
        duck.prepareStatement("insert into rows values (?, ?, ?, ?, ?, ?, ?, ?, ?)")) {
      for (List<Object> row : rows.rows()) {
        for (int index = 0; index < row.size(); index++) {
          Object value = row.get(index);
          insert.setString(
              index + 1,
              value instanceof LocalDateTime time
                  ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                  : Objects.toString(value, null));
        }
        insert.execute();
      }
    }
  }
}
