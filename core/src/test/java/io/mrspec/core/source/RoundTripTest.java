package io.mrspec.core.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random rows, written in each format and spelling, are read back in any splits. */
final class RoundTripTest {
  private static final List<String> WORDS =
      List.of("a", "é温", " padded ", "x,y;z", "say \"hi\"", "5\" pipe", "t", "two\nlines");
  private static final List<String> TIMES =
      List.of(
          "yyyy-MM-dd HH:mm:ss.SSSSSS",
          "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX",
          "dd/MMM/yyyy:HH:mm:ss.SSSSSS Z",
          "M/d/yyyy h:mm:ss.SSSSSS a");

  /** A cell as it is written, and as it must be read. */
  private record Cell(String written, String read, boolean isString) {}

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16})
  void readsWhatWasWritten(int seed) throws Exception {
    Random random = new Random(seed);
    Map<String, Function<Random, Cell>> columns = columns(seed);
    List<String> names = new ArrayList<>(columns.keySet());
    List<Map<String, Cell>> rows = new ArrayList<>();
    for (int count = 0; count < 900; count++) {
      Map<String, Cell> row = new LinkedHashMap<>();
      names.forEach(
          name ->
              row.put(
                  name,
                  !name.equals("id") && random.nextInt(8) == 0
                      ? null
                      : columns.get(name).apply(random)));
      rows.add(row);
    }
    Input input = new Input(folder);
    Collections.shuffle(names, random);
    input.file("a.csv", table(names, rows.subList(0, 300), random));
    input.file("b.jsonl", objects(rows.subList(300, 600)).collect(Collectors.joining("\n")));
    input.file(
        "c.json", objects(rows.subList(600, 900)).collect(Collectors.joining(",\n", "[", "]")));
    input.splitBytes = 1500L + random.nextInt(20_000);
    Collections.shuffle(names, random);
    List<String> wanted = names.subList(0, 1 + random.nextInt(names.size()));

    assertThat(input.rows(wanted.toArray(String[]::new)))
        .isEqualTo(
            rows.stream()
                .map(
                    row ->
                        wanted.stream()
                            .map(row::get)
                            .map(cell -> cell == null ? "∅" : cell.read)
                            .collect(Collectors.joining("|")))
                .toList());
    assertThat(input.rejected).isEmpty();
  }

  private static Map<String, Function<Random, Cell>> columns(int seed) {
    DateTimeFormatter times =
        DateTimeFormatter.ofPattern(TIMES.get(seed % TIMES.size()), Locale.ENGLISH);
    DateTimeFormatter days =
        DateTimeFormatter.ofPattern(seed % 3 == 0 ? "dd.MM.yyyy" : "yyyy-MM-dd");
    boolean hasZone = seed % TIMES.size() == 1 || seed % TIMES.size() == 2;
    Map<String, Function<Random, Cell>> columns = new LinkedHashMap<>();
    columns.put("id", random -> plain(Integer.toString(random.nextInt(1000))));
    columns.put(
        "n",
        random ->
            plain(
                BigDecimal.valueOf(random.nextLong() >> (5 + random.nextInt(59)), random.nextInt(9))
                    .toPlainString()));
    columns.put(
        "f",
        random ->
            plain(Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(12) - 4))));
    columns.put("b", random -> plain(Boolean.toString(random.nextBoolean())));
    columns.put(
        "t",
        random -> {
          String word = WORDS.get(random.nextInt(WORDS.size() - seed % 2));
          return new Cell(word, word, true);
        });
    columns.put(
        "d",
        random -> {
          LocalDate day = LocalDate.ofEpochDay(random.nextInt(90_000) - 40_000);
          return new Cell(days.format(day), day.toString(), true);
        });
    columns.put(
        "at",
        random -> {
          LocalDateTime time =
              LocalDateTime.ofEpochSecond(
                  random.nextInt(), 1000 * random.nextInt(1_000_000), ZoneOffset.UTC);
          ZoneOffset zone =
              ZoneOffset.ofTotalSeconds(hasZone ? 1800 * (random.nextInt(40) - 20) : 0);
          return new Cell(
              times.format(time.atOffset(ZoneOffset.UTC).withOffsetSameInstant(zone)),
              time.toString(),
              true);
        });
    return columns;
  }

  private static Cell plain(String text) {
    return new Cell(text, text, false);
  }

  private static String table(List<String> names, List<Map<String, Cell>> rows, Random random) {
    String separator = List.of(",", ";", "\t").get(random.nextInt(3));
    String end = random.nextBoolean() ? "\n" : "\r\n";
    String header = String.join(separator, names) + end;
    int quoting = 1 + random.nextInt(30);
    StringBuilder text = new StringBuilder(header);
    for (Map<String, Cell> row : rows) {
      StringJoiner line =
          new StringJoiner(
              separator,
              random.nextInt(99) == 0 ? header : "",
              random.nextInt(99) == 0 ? end + separator.repeat(names.size() - 1) + end : end);
      for (String name : names) {
        String cell = row.get(name) == null ? "" : row.get(name).written;
        boolean isQuoted = cell.matches("(?s) .*|.*[,;\n].*|.*\"") || random.nextInt(quoting) == 0;
        line.add(
            isQuoted
                ? '"' + cell.replace("\"", "\"\"") + '"'
                : random.nextInt(99) == 0 ? " " + cell + " " : cell);
      }
      text.append(line);
    }
    return text.toString();
  }

  private static Stream<String> objects(List<Map<String, Cell>> rows) {
    return rows.stream()
        .map(
            row ->
                row.entrySet().stream()
                    .filter(field -> field.getValue() != null || field.getKey().length() > 1)
                    .map(field -> "\"" + field.getKey() + "\": " + json(field.getValue()))
                    .collect(Collectors.joining(", ", "{", "}")));
  }

  private static String json(Cell cell) {
    if (cell == null) {
      return "null";
    }
    return cell.isString
        ? '"' + cell.written.replace("\"", "\\\"").replace("\n", "\\n") + '"'
        : cell.written;
  }
}
