package io.mrspec.launcher.rows;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random job of a table pipeline on the columns of {@link RandomTable}, and its meaning in SQL.
 */
final class RandomJob {
  private static final List<String> CELLS =
      List.of(
          "k",
          "k",
          "g",
          "g",
          "n",
          "f",
          "d",
          "ts",
          "b",
          "s",
          "p",
          "g % 3",
          "lower(k)",
          "substr(k, 2, 1)",
          "n * g + 1",
          "round(n)",
          "floor(f / 50)",
          "strftime(d, '%Y-%m')",
          "date_trunc('hour', ts)",
          "n > 0",
          "coalesce(k, s)",
          "case when b then n else g end",
          "k || '/' || d",
          "7");
  private static final List<String> CONDITIONS =
      List.of(
          "n > 0",
          "k like 'a%'",
          "b",
          "g in (1, 2, 3) or k is null",
          "d between '2026-01-01' and '2026-01-20'",
          "p > 0",
          "p = 0 and f < 50",
          "p = 1 or b",
          "not b and s is not null",
          "g < -99",
          "length(k) <> 1");
  private static final List<String> AGGREGATES =
      List.of(
          "count(*)",
          "count(k)",
          "count(f)",
          "sum(n)",
          "sum(n * g)",
          "sum(abs(f))",
          "sum(b)",
          "avg(n)",
          "avg(abs(f))",
          "min(n)",
          "max(n)",
          "min(f)",
          "max(f)",
          "min(d)",
          "max(ts)",
          "min(b)",
          "min(k)",
          "max(s)",
          "max(k)",
          "stddev(n)",
          "stddev(f)",
          "median(g * 1.0)",
          "median(n * 1.0)",
          "median(f)",
          "count(distinct k)",
          "count(distinct g)",
          "count(distinct d)",
          "count(distinct f)",
          "sum(distinct g)",
          "avg(distinct g)",
          "max(n) - min(g)",
          "sum(n) / nullif(count(b), 0)",
          "count(*) filter (where b)",
          "max(d) - min(d)");

  final String pipeline;
  final Map<String, String> with = new LinkedHashMap<>();
  final String sql;

  private final Random random;

  /** The inputs are tables or queries. */
  RandomJob(String pipeline, Random random, String first, String second) {
    this.pipeline = pipeline;
    this.random = random;
    sql =
        switch (pipeline) {
          case "select" -> "select " + columns(CELLS) + " from " + first + where(CONDITIONS);
          case "aggregate" -> aggregate(first);
          case "sort" -> sort(first);
          default -> join(first, second);
        };
  }

  private String aggregate(String table) {
    List<String> by = some(CELLS, random.nextInt(4));
    List<String> values =
        some(AGGREGATES, by.isEmpty() ? 1 + random.nextInt(5) : random.nextInt(6));
    String items =
        Stream.of(put("by", named(by, "c")), put("values", named(values, "v")))
            .filter(list -> !list.isEmpty())
            .collect(joining(", "));
    String having =
        put(
            "having",
            random.nextInt(4) > 0
                ? ""
                : some(List.of("count(*) > 1", "min(n) < 0 or count(distinct b) = 1"), 1).get(0));
    String places =
        IntStream.rangeClosed(1, by.size()).mapToObj(Integer::toString).collect(joining(", "));
    return "select "
        + items
        + " from "
        + table
        + where(CONDITIONS)
        + clause(" group by ", places)
        + clause(" having ", having)
        + clause(" order by ", places);
  }

  private String sort(String table) {
    List<String> cells =
        random.nextInt(3) == 0 ? RandomTable.COLUMNS : some(CELLS, 1 + random.nextInt(4));
    String columns = cells.equals(RandomTable.COLUMNS) ? "*" : put("columns", named(cells, "c"));
    List<String> keys = CELLS.subList(0, CELLS.size() - 1);
    String per = put("per", String.join(", ", some(keys, random.nextInt(3))));
    String order =
        put(
            "order",
            some(keys, 1 + random.nextInt(2)).stream()
                .map(key -> key + (random.nextBoolean() ? " desc" : ""))
                .collect(joining(", ")));
    String limit =
        put(
            "limit",
            random.nextBoolean() ? "" : "" + (1 + random.nextInt(random.nextBoolean() ? 3 : 400)));
    String whole =
        Stream.concat(Stream.of(order), cells.stream().filter(keys::contains))
            .collect(joining(", "));
    String first =
        " qualify row_number() over ("
            + clause("partition by ", per)
            + " order by "
            + whole
            + ") <= ";
    return "select "
        + columns
        + " from "
        + table
        + where(CONDITIONS)
        + clause(first, limit)
        + " order by "
        + (per.isEmpty() ? "" : per + ", ")
        + whole;
  }

  private String join(String first, String second) {
    String kind =
        put("kind", some(List.of("inner", "inner", "left", "full", "semi", "anti"), 1).get(0));
    List<String> keys =
        some(List.of("k", "k", "g", "g", "d", "n", "f", "ts"), 1 + random.nextInt(2)).stream()
            .distinct()
            .toList();
    boolean pairs = !kind.equals("semi") && !kind.equals("anti");
    boolean isComputed = random.nextInt(4) == 0;
    put("on", isComputed ? "lower(k) = lower(k), g + 1 = g * 2" : String.join(", ", keys));
    List<String> shared = isComputed ? List.of() : keys;
    List<String> others =
        pairs
            ? RandomTable.COLUMNS.stream().filter(column -> !shared.contains(column)).toList()
            : List.of();
    String joined =
        Stream.concat(
                RandomTable.COLUMNS.stream()
                    .map(
                        column ->
                            (pairs && shared.contains(column) ? "coalesce(l.@, r.@) as @" : "l.@")
                                .replace("@", column)),
                others.stream().map(column -> "r." + column + " as " + column + "_2"))
            .collect(joining(", "));
    String on =
        isComputed
            ? "lower(l.k) = lower(r.k) and l.g + 1 = r.g * 2"
            : keys.stream().map(key -> "l." + key + " = r." + key).collect(joining(" and "));
    String rows =
        "(select %s from %s l %s join %s r on %s)".formatted(joined, first, kind, second, on);
    List<String> cells =
        Stream.concat(CELLS.stream(), others.stream().map(column -> column + "_2")).toList();
    List<String> conditions =
        Stream.concat(
                CONDITIONS.stream(),
                pairs
                    ? Stream.of(
                        "b_2", "p_2 = 0", "s_2 is null", "s <= s_2 and p_2 > 0", "b and not b_2")
                    : Stream.empty())
            .toList();
    return "select " + columns(cells) + " from " + rows + where(conditions);
  }

  /** Whether a job after it can read the columns of a table. */
  boolean keepsColumns() {
    return !pipeline.equals("aggregate") && !with.containsKey("columns");
  }

  private String columns(List<String> cells) {
    return random.nextInt(3) == 0
        ? "*"
        : put("columns", named(some(cells, 1 + random.nextInt(4)), "c"));
  }

  private String where(List<String> conditions) {
    return clause(" where ", put("where", random.nextBoolean() ? "" : some(conditions, 1).get(0)));
  }

  private String put(String parameter, String value) {
    if (!value.isEmpty()) {
      with.put(parameter, value);
    }
    return value;
  }

  private List<String> some(List<String> options, int count) {
    List<String> shuffled = new ArrayList<>(options);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, count);
  }

  private static String named(List<String> items, String prefix) {
    return IntStream.range(0, items.size())
        .mapToObj(index -> items.get(index) + " as " + prefix + index)
        .collect(joining(", "));
  }

  private static String clause(String words, String text) {
    return text.isEmpty() ? "" : words + text;
  }
}
