package io.mrspec.launcher.rows;

import static io.mrspec.launcher.rows.Duck.quoted;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A random table, which DuckDB holds and has written to files of a random format. */
final class RandomTable {
  /** In this order. */
  static final List<String> COLUMNS = List.of("k", "g", "n", "f", "d", "ts", "b", "s", "p");

  private static final String TYPES =
      "k: text, g: number, n: number, f: float, d: date, ts: timestamp, b: boolean, s: text";
  private static final String WORDS =
      "['a', 'ab', 'Ab', 'b', 'é', '温度', 'a,b', 'x;y', 'say \"hi\"', 'a b', 'it''s', '007', '${user.name}', 'back\\slash', '#1', repeat('long', 40)]";
  private static final List<Integer> SIZES = List.of(0, 1, 7, 60, 60, 300, 300, 2000, 2000, 25_000);

  /** How DuckDB writes a file, and the end of its name. */
  private record Format(String suffix, String options) {}

  private static final Format LINES =
      new Format(".log", "format csv, header false, delimiter '|', quote '', escape ''");
  private static final Format HEADLESS = new Format(".txt", "format csv, header false");
  private static final List<Format> FORMATS =
      List.of(
          new Format(".csv", "format csv"),
          new Format(".csv", "format csv, delimiter ';', force_quote (k, g, s), new_line '\\r\\n'"),
          new Format(".tsv", "format csv, delimiter '\t'"),
          new Format(".csv.gz", "format csv, compression gzip"),
          new Format(".jsonl", "format json"),
          new Format(".jsonl.zst", "format json, compression zstd"),
          new Format(".json", "format json, array true"),
          new Format(".parquet", "format parquet, row_group_size 2048"),
          new Format(".parquet", "format parquet, compression zstd, parquet_version v2"),
          LINES,
          HEADLESS);

  final String name;
  final int size;

  /** The parameters with which a pipeline reads it. */
  final Map<String, String> options = new LinkedHashMap<>();

  private final Random random;
  private final Format format;
  private final int files;
  private final boolean hasFolders;

  /** {@code p} is a column of its files, or else the name of their folders. */
  RandomTable(String name, int largest, Random random, Duck duck, Path folder)
      throws SQLException, IOException {
    this.name = name;
    this.random = random;
    size = Math.min(largest, SIZES.get(random.nextInt(SIZES.size())));
    format = FORMATS.get(random.nextInt(FORMATS.size()));
    files = 1 + random.nextInt(3);
    hasFolders = random.nextInt(3) == 0;
    create(duck);
    for (int file = 0; file < files; file++) {
      write(
          duck,
          folder
              .resolve(name)
              .resolve(hasFolders ? "p=" + file : "")
              .resolve("data" + file + format.suffix),
          file);
    }
    List<String> stored = COLUMNS.subList(0, COLUMNS.size() - (hasFolders ? 1 : 0));
    if (format.equals(LINES)) {
      options.put(
          "pattern",
          String.join("\\|", stored.stream().map(column -> "(?<" + column + ">[^|]*)").toList()));
    } else if (format.equals(HEADLESS)) {
      options.put("header", String.join(",", stored));
    }
    // A few rows may not show their types.
    if (!format.suffix.equals(".parquet") && (size < 60 || random.nextInt(4) == 0)) {
      options.put("types", TYPES + (hasFolders ? "" : ", p: number"));
    }
  }

  @Override
  public String toString() {
    return name
        + ": "
        + size
        + " rows in "
        + files
        + (hasFolders ? " folders, " : " files, ")
        + format;
  }

  private void create(Duck duck) throws SQLException {
    int keys = random.nextBoolean() ? 6 : size + 1;
    String breaks =
        format.equals(LINES)
            ? "''"
            : "['', '', '', chr(10) || '.', chr(9) || '.'][1 + " + pick(5) + "]";
    List<String> values =
        List.of(
            WORDS
                + "[1 + "
                + pick(16)
                + "]"
                + (random.nextBoolean() ? "" : " || '-' || " + pick(keys)),
            "(" + pick(keys) + " - 2)::" + (random.nextBoolean() ? "bigint" : "decimal(9, 1)"),
            "(("
                + pick(4001)
                + " - 2000) * "
                + (random.nextInt(4) == 0 ? "1234567891" : "1")
                + " * 0.01)::decimal(18, 2)",
            "(" + pick(2001) + " - 1000) / 7",
            "date '2025-12-20' + " + pick(50) + "::int",
            "timestamp '1969-12-31 22:00:00' + to_milliseconds("
                + pick(30_000)
                + " * "
                + (random.nextBoolean() ? 1000 : 250)
                + ")",
            pick(3) + " = 0",
            "'note ' || " + WORDS + "[1 + " + pick(16) + "] || " + breaks);
    StringBuilder columns = new StringBuilder();
    for (int index = 0; index < values.size(); index++) {
      columns.append(
          "if(%s = 0, null, %s) as %s, "
              .formatted(
                  pick(random.nextBoolean() ? 8 : 1 << 30), values.get(index), COLUMNS.get(index)));
    }
    duck.execute(
        "create or replace table %s as select %s i * %d // %d as p from range(%d) t(i)"
            .formatted(name, columns, files, Math.max(1, size), size));
  }

  private void write(Duck duck, Path path, int file) throws SQLException, IOException {
    Files.createDirectories(path.getParent());
    duck.execute(
        "copy (select * %s from %s where p = %d) to %s (%s)"
            .formatted(hasFolders ? "exclude (p)" : "", name, file, quoted(path), format.options));
  }

  /** For each row, a number below a limit. */
  private String pick(int limit) {
    return "(hash(hash(i), " + random.nextInt(1 << 30) + ") % " + limit + ")::bigint";
  }
}
