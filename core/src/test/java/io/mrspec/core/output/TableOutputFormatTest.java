package io.mrspec.core.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.parquet.Duck;
import io.mrspec.core.row.Tuple;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class TableOutputFormatTest {
  private static final String COLUMNS =
      "note: text, n: number, price: number, real: float, truth: boolean, day: date, at: timestamp";
  private static final String DUCK_COLUMNS =
      "columns = {note: text, n: bigint, price: text, real: double, truth: boolean,"
          + " day: date, \"at\": timestamp}";
  private static final List<String> PIECES =
      List.of(
          "a",
          "long enough",
          " ",
          "\t",
          "\n",
          "\r\n",
          ",",
          "\"",
          "\\",
          "\u00a0",
          "温",
          "\1",
          "-",
          "7");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {"a.csv", "a.CSV.gz", "a.tsv", "a.tsv.zst", "a.jsonl", "a.jsonl.gz", "a.parquet"})
  void duckDbReadsBackOneFileOfManyTasks(String name) throws Exception {
    Random random = new Random(name.hashCode());
    List<List<Tuple>> tasks = List.of(List.of(), rows(random, 900), List.of(), rows(random, 300));
    Path file = new TableJob(folder, "csv", COLUMNS).runInto(name, tasks);
    String text =
        "read_csv('%s', header = true, auto_detect = false, new_line = '\\n', quote = '\"', escape = '\"', allow_quoted_nulls = false, delim = '%s', %s)";
    String table =
        name.contains("json")
            ? "read_json('%s', %s)".formatted(file, DUCK_COLUMNS)
            : name.contains("parquet")
                ? "'" + file + "'"
                : text.formatted(file, name.contains("tsv") ? "\t" : ",", DUCK_COLUMNS);

    assertThat(Duck.rows("select * replace (price::decimal(38, 9) as price) from " + table))
        .isEqualTo(
            tasks.stream().flatMap(List::stream).map(row -> Duck.plain(row.cells())).toList());
  }

  @Test
  void cellsAreQuotedOnlyWhereTheyWouldNotReadBack() throws Exception {
    List<Tuple> rows =
        List.of(
            Tuple.of("007", 1.5),
            Tuple.of("", "a;b 温"),
            Tuple.of(null, null),
            Tuple.of(" a", "5\" pipe"),
            Tuple.of(LocalDate.of(2026, 1, 31), "a\u3000"),
            Tuple.of(null, true));

    assertThat(new TableJob(folder, "csv", "a, b c").runInto("a.csv", List.of(rows)))
        .hasBinaryContent(
            "a,b c\n007,1.5\n\"\",a;b 温\n\"\",\n\" a\",\"5\"\" pipe\"\n2026-01-31,\"a\u3000\"\n,true\n"
                .getBytes(java.nio.charset.StandardCharsets.UTF_8));
    assertThat(
            new TableJob(folder, "csv", "a")
                .runInto("a.tsv", List.of(List.of(Tuple.of((Object) null)))))
        .hasContent("a\n\"\"\n");
  }

  @Test
  void namesThatWouldMisleadAndRowsLikeTheHeaderAreQuoted() throws Exception {
    List<Tuple> rows = List.of(Tuple.of("word", "A|B"), Tuple.of("ward", "a|b"));
    assertThat(new TableJob(folder, "csv", "a b").runInto("a.csv", List.of()))
        .hasContent("\"a b\"");

    assertThat(new TableJob(folder, "csv", "#id, a|b").runInto("a.csv", List.of(rows)))
        .hasContent("\"#id\",\"a|b\"\nword,A|B\nward,a|b");
    assertThat(
            new TableJob(folder, "csv", "Word")
                .runInto(
                    "a.csv",
                    List.of(
                        List.of(), List.of(Tuple.of("word"), Tuple.of("ward"), Tuple.of("a;b")))))
        .hasContent("Word\n\"word\"\nward\n\"a;b\"");
  }

  @Test
  void jsonHasAnExponentOnlyWherePandasNeedsOne() throws Exception {
    List<Tuple> rows = List.of(Tuple.of(1e17, -1e300, 1e-6, 1.5e-7));

    assertThat(new TableJob(folder, "csv", "a, b, c, d").runInto("a.jsonl", List.of(rows)))
        .hasContent("{\"a\":100000000000000000,\"b\":-1E+300,\"c\":0.000001,\"d\":1.5E-7}");
  }

  @Test
  void formulasGetAQuoteAndAreCounted() throws Exception {
    List<String> run =
        List.of("=SUM(A1:A9)", "+cmd|x", "-1+LOG10(2)", "@sum (A1)", "=now ()", "=ф(1)");
    List<String> left =
        List.of("=1+2", "+86 (10) 138", "@ann (at home)", "-5", "a|b", "sum(x)", "-(1)");
    List<List<Tuple>> tasks =
        Stream.of(run, left).map(texts -> texts.stream().map(Tuple::of).toList()).toList();
    TableJob job = new TableJob(folder, "tsv", "-f(x)").run(tasks);

    assertThat(Files.readString(job.folder.resolve("part-r-00000.tsv")).replace("\"", "").lines())
        .isEqualTo(
            Stream.concat(Stream.of("-f(x)"), run.stream()).map(text -> "'" + text).toList());
    assertThat(Files.readString(job.folder.resolve("part-r-00001.tsv")).replace("\"", "").lines())
        .isEqualTo(Stream.concat(Stream.of("'-f(x)"), left.stream()).toList());
    assertThat(
            job.counters.findCounter("mrspec", TableOutputFormat.FORMULAS_NEUTRALIZED).getValue())
        .isEqualTo(run.size() + 1);
    assertThat(new TableJob(folder, "csv", "a").option("formulas", "keep").runInto("a.csv", tasks))
        .content()
        .doesNotContain("'");
    assertThat(new TableJob(folder, "csv", "a").runInto("a.jsonl", tasks))
        .content()
        .doesNotContain("'");
  }

  @Test
  void everyParquetPartHasTheNarrowestTypesThatHoldAllNumbers() throws Exception {
    // The last row of the first task comes after a row group has been written.
    List<Tuple> first = new ArrayList<>(Collections.nCopies(140_000, Tuple.of(1, 2, 3, "a")));
    first.add(Tuple.of(Long.MAX_VALUE, new BigDecimal("0.25"), null, null));
    List<Tuple> second =
        List.of(Tuple.of(null, new BigDecimal("-7.125"), new BigDecimal("-1e19"), ""));
    TableJob job =
        new TableJob(folder, "parquet", "n: number, price: number, huge: number, note: text")
            .run(List.of(first, second, List.of()));

    for (int part = 0; part < 3; part++) {
      assertThat(Duck.types("'%s/part-r-0000%d.parquet'".formatted(job.folder, part)))
          .containsExactly("n BIGINT", "price DECIMAL(18,3)", "huge DECIMAL(38,0)", "note VARCHAR");
    }
    assertThat(
            Duck.rows(
                "select max(n), sum(price), sum(huge), count(note) from '%s/*.parquet'"
                    .formatted(job.folder)))
        .containsExactly(
            Duck.plain(
                List.of(
                    Long.MAX_VALUE,
                    new BigDecimal("279993.125"),
                    new BigDecimal("-9999999999999580000"),
                    140_001)));
    assertThat(job.folder.toFile().list((parent, name) -> !name.endsWith(".crc")))
        .hasSize(4)
        .contains("_SUCCESS");
  }

  @Test
  void numbersThatNoDecimalHoldsTogetherFailTheJob() throws Exception {
    TableJob job = new TableJob(folder, "parquet", "n: number");
    List<List<Tuple>> tasks =
        List.of(
            List.of(Tuple.of(new BigDecimal("1e30"))), List.of(Tuple.of(new BigDecimal("1e-8"))));

    assertThatThrownBy(() -> job.run(tasks)).hasMessageContainingAll("'n'", "cast it to float");
    assertThat(job.folder.resolve("_SUCCESS")).doesNotExist();
  }

  @Test
  void aJobWithNoTaskStillGivesAFileWithItsColumns() throws Exception {
    for (String name : List.of("a.csv.gz", "a.parquet")) {
      Path file = new TableJob(folder, "csv", "day: date, note: text").runInto(name, List.of());
      assertThat(Duck.types("'" + file + "'")).hasSize(2).endsWith("note VARCHAR");
      assertThat(Duck.rows("from '" + file + "'")).isEmpty();
    }
  }

  @Test
  void aFolderIsCompressedAsHadoopIsToldTo() throws Exception {
    TableJob job = new TableJob(folder, "jsonl", "a");
    job.conf.setBoolean(FileOutputFormat.COMPRESS, true);
    job.conf.set(FileOutputFormat.COMPRESS_CODEC, "org.apache.hadoop.io.compress.GzipCodec");
    job.run(List.of(List.of(Tuple.of("x"))));

    assertThat(Duck.rows("from '" + job.folder + "/part-r-00000.jsonl.gz'")).hasToString("[[x]]");
  }

  @Test
  void saysWhatIsWrongWithTheColumns() {
    List<List<Tuple>> tasks = List.of(List.of(Tuple.of("x", 1)));
    assertThatThrownBy(() -> new TableJob(folder, "csv", "").run(tasks))
        .hasMessageContaining("'columns'");
    assertThatThrownBy(() -> new TableJob(folder, "csv", "a, a").run(tasks))
        .hasMessageContaining("two columns named 'a'");
    assertThatThrownBy(() -> new TableJob(folder, "csv", "a, b: int").run(tasks))
        .hasMessageContaining("[text, number,");
    assertThatThrownBy(() -> new TableJob(folder, "parquet", "a, b: number").run(tasks))
        .hasMessageContaining("'a: TYPE'");
    assertThatThrownBy(() -> new TableJob(folder, "csv", "a").run(tasks))
        .hasMessageContaining("[x, 1] do not fit");
  }

  private static List<Tuple> rows(Random random, int count) {
    List<Tuple> rows = new ArrayList<>();
    int mostDecimals = 1 + count / 100;
    for (int row = 0; row < count; row++) {
      StringBuilder note = new StringBuilder();
      random
          .ints(random.nextInt(5), 0, PIECES.size())
          .forEach(piece -> note.append(PIECES.get(piece)));
      Object[] cells = {
        note.toString(),
        random.nextLong() >> random.nextInt(1, 64),
        BigDecimal.valueOf(random.nextInt(), random.nextInt(mostDecimals)),
        row == 7
            ? Double.NEGATIVE_INFINITY
            : random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30)),
        random.nextBoolean(),
        LocalDate.ofEpochDay(random.nextInt(-100_000, 100_000)),
        LocalDateTime.of(1970, 1, 1, 0, 0)
            .plusSeconds(random.nextInt())
            .plusNanos(1000L * random.nextInt(3) * random.nextInt(500_000))
      };
      cells[random.nextInt(cells.length)] = null;
      rows.add(Tuple.of(cells));
    }
    return rows;
  }
}
