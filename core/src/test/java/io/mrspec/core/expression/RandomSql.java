package io.mrspec.core.expression;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes random expressions from templates, for us and for DuckDB. In a template, {@code <name>} is
 * a template of that list, and what stands in «» is for DuckDB alone: it says what we do anyway, or
 * keeps DuckDB's decimals from overflowing.
 */
final class RandomSql {
  private static final Pattern HOLE = Pattern.compile("<([a-z]+)>");

  private final Random random;

  RandomSql(Random random) {
    this.random = random;
  }

  static String ours(String both) {
    return both.replaceAll("«[^»]*»", "");
  }

  static String theirs(String both) {
    return both.replaceAll("[«»]", "");
  }

  String expression(int depth) {
    return write(
        pick(List.of("bool", "bool", "whole", "num", "real", "text", "text", "date", "time")),
        depth);
  }

  private String write(String kind, int depth) {
    List<String> branches = branches(kind);
    boolean isLeaf = branches.isEmpty() || depth <= 0 || random.nextInt(5) == 0;
    boolean isChoice = !isLeaf && random.nextInt(6) == 0;
    String template =
        isChoice
            ? pick(CHOICES).replace("@", "<" + kind + ">")
            : pick(isLeaf ? leaves(kind) : branches);
    return HOLE.matcher(template)
        .replaceAll(hole -> Matcher.quoteReplacement(write(hole.group(1), depth - 1)));
  }

  private static final List<String> CHOICES =
      list(
          """
          case when <bool> then @ else @ end
          case when <bool> then @ when <bool> then @ end
          case <whole> when <small> then @ when <whole> then null else @ end
          if(<bool>, @, @)
          coalesce(@, null, @)
          nullif(@, @)
          least(@, @)
          greatest(@, @, @)
          """);

  private static List<String> leaves(String kind) {
    return switch (kind) {
      case "bool" -> List.of("b", "b", "true", "false", "i > 0");
      case "small" -> List.of("0", "1", "2", "3", "-1", "-2", "7");
      case "whole" -> List.of("i", "I", "<small>");
      case "modest" -> List.of("n", "n", "i", "0.5", "2.50", "-0.125", "10");
      case "num", "exact" -> List.of("<modest>", "big");
      case "real" -> List.of("f", "f", "2.5e0", "1e-3", "<modest>::double");
      case "text" -> List.of("s", "s", "t", "<word>");
      case "word" -> List.of("''", "'a'", "'ab'", "' '", "','", "'é'", "'it''s'", "'\\'");
      case "date" -> List.of("d", "d", "date '2024-02-29'");
      case "time" -> List.of("ts", "ts", "timestamp '2026-01-01 00:00:00'", "d::timestamp");
      case "compare" ->
          List.of(
              "=", "<>", "!=", "<", "<=", ">", ">=", "is distinct from", "is not distinct from");
      case "sought" -> List.of("<word>", "'12'", "'2026-01-31'", "'2026-01-30'", "'1969-7-4'");
      case "not" -> List.of("", "not ");
      case "like" -> List.of("'a%'", "'%b'", "'%a%b%'", "'_'", "'%é_'", "'a_%a'", "'%'", "t");
      case "regex" ->
          List.of(
              "'a+'",
              "'^(\\w+) '",
              "'(a|b)(.)?'",
              "'[^a]*$'",
              "'(\\d+)\\.(\\d*)'",
              "'(?i)A(b)*'",
              "'é|(,)'",
              "'(b*)'",
              "'([[:alpha:]]{2})'");
      case "unit" ->
          List.of(
              "'year'",
              "'quarter'",
              "'month'",
              "'week'",
              "'day'",
              "'hour'",
              "'minute'",
              "'second'");
      case "part" ->
          List.of(
              "year",
              "quarter",
              "month",
              "week",
              "day",
              "hour",
              "minute",
              "second",
              "dayofweek",
              "isodow",
              "dayofyear",
              "isoyear");
      case "format" ->
          List.of(
              "'%Y-%m'",
              "'%d/%b/%y %I:%M %p'",
              "'%A %B %-d, %a %-m'",
              "'%j %U %W %V %G %u %w'",
              "'%c.%f %g%%é'",
              "'%-H %T'");
      default -> throw new IllegalArgumentException(kind);
    };
  }

  private static List<String> branches(String kind) {
    return list(
        switch (kind) {
          case "bool" ->
              """
              <num> <compare> <num>
              <whole> <compare> <whole>
              <real> <compare> <modest>
              <text> <compare> <text>
              s <compare> <sought>
              <date> <compare> <time>
              <date> <compare> '2026-01-01'
              (<bool>) <compare> (<bool>)
              <bool> and <bool>
              <bool> or <bool>
              (b = not b and <bool>)
              not <bool>
              (<bool>) is <not>true
              (<bool>) is <not>false
              <text> is <not>null
              <real> is <not>null
              <num> <not>between <num> and <num>
              <num> <not>in (1, 2.50, -0.125, 10, 0)
              <whole> <not>in (<small>, null, <whole>)
              <text> <not>in ('a', '', <word>, null)
              <text> <not>like <like>
              <text> <not>ilike <like>
              <text> like '%!%%' escape '!'
              contains(<text>, <text>)
              starts_with(<text>, <text>)
              ends_with(<text>, <word>)
              regexp_matches(<text>, <regex>)
              cast(<num> as boolean)
              try_cast(<text> as boolean)
              """;
          case "whole" ->
              """
              <whole> + <whole>
              <whole> - <whole> * <small>
              -(<whole>)
              (<whole>) % «nullif(»(<whole>)«, 0)»
              length(<text>)
              <part>(<time>)
              <part>(<date>)
              extract(<part> from <time>)
              (<date> - (<date>))
              date_diff(<unit>, <time>, <time>)
              cast(<modest> as bigint)
              cast(f as bigint)
              cast(<bool> as integer)
              try_cast(s as integer)«::bigint»
              try_cast(big as smallint)«::bigint»
              """;
          case "num" ->
              """
              <num> + <num>
              <num> - (<num>)
              «(»<exact> * <exact>«)::decimal(32, 6)»
              <exact> % «nullif(»<modest>«, 0)»
              abs(<num>)
              «(»floor(«(»<num>«)::decimal(34, 6)»)«)::decimal(32, 6)»
              «(»ceil(«(»<num>«)::decimal(34, 6)»)«)::decimal(32, 6)»
              «(»round(«(»<num>«)::decimal(34, 6)», <small>)«)::decimal(32, 6)»
              round(n)
              try_cast(<num> as decimal(6, 2))
              try_cast(s as decimal(9, 3))
              cast(f as decimal(12, 1))
              """;
          case "real" ->
              """
              <real> + <modest> * <real>
              <real> - <real>
              <modest> / «nullif(»<modest>«, 0)»
              (<real>) / «nullif(»(<real>)«, 0)»
              (<real>) % «nullif(»(<real>)«, 0)»
              round(<real>)
              round(<real>, <small>)
              floor(<real>)
              ceil(<real>)
              sqrt(abs(<real>))
              epoch(<time>)
              epoch(<date>)
              try_cast(s as double)
              """;
          case "text" ->
              """
              <text> || <text>
              <text> || <whole> || <date>
              (s || (<bool>) || <time>)
              concat(<text>, <whole>, null)
              lower(<text>)
              upper(<text>)
              trim(<text>)
              ltrim(<text>, <text>)
              rtrim(<text>)
              substr(<text>, i)
              substr(<text>, <small>, i)
              substr(<text>, i, <small>)
              replace(<text>, <text>, <word>)
              split_part(<text>, <word>, <small>)
              regexp_extract(<text>, <regex>)
              regexp_extract(<text>, <regex>, 1)
              regexp_replace(<text>, <regex>, '[\\0]')
              regexp_replace(<text>, <regex>, '-', 'gi')
              strftime(<time>, <format>)
              strftime(<date>, <format>)
              cast(<time> as text)
              """;
          case "date" ->
              """
              (<date> + i«::int»)
              (<date> - <small>)
              cast(<time> as date)
              try_cast(s as date)
              """;
          case "time" ->
              """
              date_trunc(<unit>, <time>)
              date_trunc(<unit>, <date>)«::timestamp»
              try_cast(s as timestamp)
              try_strptime(s, '%Y-%m-%d')
              strptime(strftime(<time>, '%d %b %Y %I:%M:%S %p'), '%d %b %Y %I:%M:%S %p')
              strptime(strftime(<time>, '%y%j %H%M%S.%f'), '%y%j %H%M%S.%f')
              to_timestamp(<modest> * 1000)«::timestamp»
              """;
          default -> "";
        });
  }

  private static List<String> list(String lines) {
    return lines.lines().toList();
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
