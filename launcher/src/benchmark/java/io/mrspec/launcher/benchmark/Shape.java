package io.mrspec.launcher.benchmark;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One race: an input, a pipeline, and the same job in SQL.
 *
 * @param command the pipeline and its parameters, with spaces between
 * @param query in which {@code FILES} stands for the input
 */
record Shape(String name, Data data, Storage storage, String command, String query) {
  private static final String LINES = table("\t", "l: 'text'");
  private static final String WORDS = "(select unnest(string_split(l, ' ')) w from " + LINES + ")";
  private static final String COUNT = "select w, count(*) n from " + WORDS + " group by w";
  private static final String BY_WORD = COUNT + " order by w";
  private static final String LOG =
      table(
          "\t",
          "t: 'text', p: 'text', i: 'text', h: 'text', k: 'text', u: 'bigint', d: 'bigint', s: 'text'");
  private static final String CALLS = table(",", "p: 'text', u: 'bigint', d: 'bigint'");
  private static final String PAIRS = table("\t", "k: 'text', v: 'bigint'");
  private static final String SORT = "select * from " + PAIRS + " order by k, v";
  private static final String BUCKETS =
      IntStream.rangeClosed(1, 10)
          .mapToObj(n -> "'" + n + "->' || count(*) filter (least(n, 10) = " + n + ")")
          .collect(Collectors.joining(", "));

  static final List<Shape> ALL =
      List.of(
          of("words", Data.PROSE, "word-count", BY_WORD),
          of("words-chinese", Data.CHINESE, "word-count", BY_WORD),
          of("words-urls", Data.URLS, "word-count", BY_WORD),
          of("words-unique", Data.UNIQUE, "word-count", BY_WORD),
          of("words-repeated", Data.REPEATED, "word-count", BY_WORD),
          new Shape("words-gzip", Data.PROSE, Storage.GZIP, "word-count", BY_WORD),
          new Shape("words-2000-files", Data.PROSE, Storage.MANY_FILES, "word-count", BY_WORD),
          of(
              "words-lowercase",
              Data.CAPITALS,
              "word-count -p lowercase=true",
              BY_WORD.replace("split(l,", "split(lower(l),")),
          of(
              "words-letters",
              Data.CAPITALS,
              "word-count -p pattern=\\p{L}+",
              BY_WORD.replace("string_split(l, ' ')", "regexp_extract_all(l, '\\p{L}+')")),
          of(
              "words-regex",
              Data.CAPITALS,
              "word-count -p pattern=[A-Z][a-z]*",
              BY_WORD.replace("string_split(l, ' ')", "regexp_extract_all(l, '[A-Z][a-z]*')")),
          of("words-reversed", Data.PROSE, "word-count-reversed", BY_WORD + " desc"),
          of(
              "words-by-length",
              Data.PROSE,
              "word-count-by-length",
              COUNT
                  + " order by length(w), list_sum([unicode(c) for c in string_split(w, '')]), w"),
          of("words-by-letter", Data.PROSE, "word-count-by-letter", BY_WORD),
          of(
              "words-initials",
              Data.PROSE,
              "word-initials",
              "select w[1] i, sum(n), count(*), concat_ws(' ', "
                  + BUCKETS
                  + ") from ("
                  + COUNT
                  + ") group by i order by i"),
          of("weather", Data.READINGS, "temperature-average", mean("d", "\t")),
          of(
              "weather-sum",
              Data.READINGS,
              "temperature-sum",
              mean("d", "\t").replace("round(avg(t), 2)", "sum(t)")),
          new Shape(
              "weather-timestamps-crlf",
              Data.TIMESTAMPS,
              Storage.CRLF,
              "temperature-average",
              mean("d[1:7]", ",")),
          of("weather-quoted", Data.QUOTED_READINGS, "temperature-average", mean("d[1:7]", ",")),
          of("weather-stations", Data.STATIONS, "temperature-average -p by=label", mean("d", ";")),
          new Shape(
              "weather-8-gzips",
              Data.READINGS,
              Storage.EIGHT_GZIPS,
              "temperature-average",
              mean("d", "\t")),
          of("flow", Data.GATEWAY, "flow-totals", totals(LOG, "p")),
          of(
              "flow-by-prefix",
              Data.GATEWAY,
              "flow-by-prefix",
              totals(LOG, "coalesce(list_position(['13', '15', '18'], p[1:2]), 4), p")),
          of("flow-ranked", Data.GATEWAY, "flow-ranked", totals(LOG, "s desc, p")),
          new Shape(
              "flow-3m-phones-crlf", Data.CALLS, Storage.CRLF, "flow-totals", totals(CALLS, "p")),
          of("sort", Data.SCORES, "secondary-sort", SORT),
          of("sort-descending", Data.SCORES, "secondary-sort -p order=desc", SORT + " desc"),
          of(
              "sort-top-3",
              Data.SCORES,
              "secondary-sort -p limit=3",
              "select * from "
                  + PAIRS
                  + " qualify row_number() over (partition by k order by v) <= 3 order by k, v"),
          of(
              "sort-number-keys",
              Data.NUMBERED,
              "secondary-sort -p keys=number",
              SORT.replace("k: 'text'", "k: 'bigint'")),
          of("sort-urls", Data.URL_SCORES, "secondary-sort", SORT),
          of("sort-unique", Data.UNIQUE_SCORES, "secondary-sort", SORT),
          of("sort-one-key", Data.ONE_KEY, "secondary-sort", SORT),
          of("sort-quoted", Data.QUOTED_SCORES, "secondary-sort", SORT.replace("'\t'", "','")));

  /** DuckDB rounds a tie away from zero, where mrspec rounds it to even. */
  BigDecimal tolerance() {
    return query.contains("avg(") ? new BigDecimal("0.01") : BigDecimal.ZERO;
  }

  private static Shape of(String name, Data data, String command, String query) {
    return new Shape(name, data, Storage.PLAIN, command, query);
  }

  private static String table(String separator, String columns) {
    return "read_csv(FILES, header = false, auto_detect = false, delim = '"
        + separator
        + "', columns = {"
        + columns
        + "})";
  }

  private static String mean(String key, String separator) {
    return "select "
        + key
        + " m, round(avg(t), 2) from "
        + table(separator, "d: 'text', t: 'decimal(6, 1)'")
        + " group by m order by m";
  }

  private static String totals(String table, String order) {
    return "select p, sum(u), sum(d), sum(u + d) s from " + table + " group by p order by " + order;
  }
}
