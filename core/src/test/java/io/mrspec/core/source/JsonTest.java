package io.mrspec.core.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.input.TextFile;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class JsonTest {
  @TempDir Path folder;

  @Test
  void givesColumnsForNestedFieldsAndTextForArrays() throws Exception {
    Input input =
        lines(
            """
            {"user": null, "n": 1.50, "zip": "12", "at": "2026-01-31T08:00:00Z", "ok": true}

            {"tags": [1, {"a b": "c d"}], "user": {"id": 7, "home": {"city": "K\\u00f6ln"}}, "n": NaN}
            {"user.id": 8, "zip": "", "n": 1.234, "none": null, "empty": {}}
            """);
    assertThat(input.columns())
        .isEqualTo(
            "n (number), zip (text), at (timestamp), ok (boolean), tags (text), user.id (number), user.home.city (text), none (text)");
    assertThat(input.rows())
        .containsExactly(
            "1.50|12|2026-01-31T08:00|true|∅|∅|∅|∅",
            "∅|∅|∅|∅|[1,{\"a b\":\"c d\"}]|7|Köln|∅",
            "1.234||∅|∅|∅|8|∅|∅");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{\"a\":1},{\"a\":2}]",
        "\ufeff [\r\n  {\r\n    \"a\": 1\r\n  },\r\n  {\"a\": 2}\r\n]\r\n",
        "[{\"a\":1}]\n[]\n[{\"a\":2}]\n",
        "{\n  \"a\": 1\n}\n{\n  \"a\": 2\n}\n",
        "\ufeff{\"a\":1}\r\n {\"A\":2} "
      })
  void readsEachRecordOnceInAnySplits(String text) throws Exception {
    Input input = new Input(folder).file("e.json", text);
    input.splitBytes = 5;
    assertThat(input.rows()).containsExactly("1", "2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          {"a":1,"b":        > the JSON is damaged
          {"a":01}           > the JSON is damaged
          {"a":1,"b":"\\x"}  > the JSON is damaged
          {"a":1} {"a":2}    > more JSON follows
          [1]                > not a JSON object
          {"a":1,"a":2}      > has the field 'a' twice
          {"a":"1,234"}      > -p decimal=
          {"a":{"b":1}}      > a '{"b":1}' is not a number
          """)
  void namesABadLineAmongManyGoodOnes(String line, String reason) throws Exception {
    String good = "{\"a\":1,\"b\":\"x\"}\n{\"a\":2}\n".repeat(200);
    Input input = lines(line + "\n" + good + line + "\n" + good + line);
    assertThat(input.rows("a")).hasSize(800);
    assertThat(input.rejected).hasSize(3).allMatch(each -> each.contains(reason));
    assertThat(input.rejected.get(1)).startsWith("e.jsonl:402: ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          [{"a":1},/{"a":2}     > e.json:2: the JSON is damaged: the file ends before its array does
          [{"a":1},/{"a":2      > e.json:2: the JSON is damaged
          [{"a":1}/{"a":2}]     > e.json:2: the JSON is damaged: a comma
          [{"a":1},/]           > e.json:2: the JSON is damaged: a record must start here
          [{"a":1}]/x           > e.json:2: the JSON is damaged
          a,b/1,2               > e.json:1: the JSON is damaged
          """)
  void refusesADamagedArray(String text, String message) throws Exception {
    assertThatThrownBy(() -> new Input(folder).file("e.json", text.replace('/', '\n')).rows())
        .hasMessageStartingWith(message);
  }

  @Test
  void numbersTheLinesOfALargeArray() throws Exception {
    String good = " {\"a\": 1, \"pad\": \"é\"},\r\n".repeat(20_000);
    String large = " {\"a\": 2, \"pad\": \"" + "x".repeat(600_000) + "\"},\n";
    Input input =
        new Input(folder).file("e.json", "[\n" + good + large + good + "null,\n{\"a\": \"TBD\"}]");
    assertThat(input.rows("a")).hasSize(40_001).contains("2");
    assertThat(input.rejected).hasSize(2);
    assertThat(input.rejected.get(1)).startsWith("e.json:40004: a 'TBD' is not a number");
  }

  @Test
  void rejectsAFieldThatTheSampleLackedOnlyUnderAStar() throws Exception {
    String usual = "{\"a\":1,\"late\":{}}\n".repeat(2_000);
    Input input = lines(usual + "{\"a\":2,\"x\":null}\n{\"a\":3,\"x\":5}\n" + usual.repeat(30));
    assertThat(input.rows("a")).contains("2", "3");
    assertThat(input.rows()).contains("2").doesNotContain("3");
    assertThat(input.rejected).singleElement().asString().contains("e.jsonl:2002", "'x'", "types=");
    assertThat(input.with("types", "x: number").rows()).contains("3|5");
  }

  @Test
  void keepsFieldsApartThatDifferInCaseInOneRecord() throws Exception {
    Input input = lines("{\"e\":\"trade\",\"E\":5}\n".repeat(300));
    assertThat(input.columns()).isEqualTo("e (text), E_1 (number)");
    assertThat(input.rows()).hasSize(300).containsOnly("trade|5");
  }

  @Test
  void refusesNestingPastTheLimit() throws Exception {
    assertThat(lines("{\"a\":".repeat(1000) + "1" + "}".repeat(1000)).rows()).containsExactly("1");
    assertThatThrownBy(() -> lines("{\"a\":1}\n{\"a\":" + "[".repeat(100_000)).survey())
        .hasMessageContaining("e.jsonl:2: the JSON is nested past the limit of 1,000 levels");
    assertThatThrownBy(() -> new Input(folder).file("e.json", "[".repeat(100_000)).survey())
        .hasMessageContaining("1,000 levels");
  }

  @Test
  void namesTheEncodingForInvalidBytesInAnArray() throws Exception {
    Input input = new Input(folder).file("e.json", "[{\"a\":\"Köln\"}]".getBytes("windows-1252"));
    assertThatThrownBy(input::survey).hasMessageContaining("--encoding");
    input.conf.set(TextFile.ENCODING, "windows-1252");
    assertThat(input.rows()).containsExactly("Köln");
  }

  /** A reader that has met no record reads its first by Jackson alone. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void readsDamagedRecordsByTheirShapesAsJacksonDoes(int seed) throws Exception {
    Random random = new Random(seed);
    List<String> records =
        Stream.generate(() -> object(random, 2)).limit(1500).collect(Collectors.toList());
    for (int index = 700; index < records.size(); index += 2) {
      StringBuilder record = new StringBuilder(records.get(index));
      String letters = "{}[]\",:\\ \t01.-en";
      int at = 1 + random.nextInt(record.length() - 1);
      record.replace(
          at,
          at + random.nextInt(2),
          random.nextBoolean() ? "" : "" + letters.charAt(random.nextInt(letters.length())));
      records.set(index, record.toString());
    }
    List<Column> columns =
        List.of(Column.number("n"), Column.text("t"), Column.text("o.t"), Column.number("o.o.n"));
    Input all = lines(String.join("\n", records));
    List<String> rows = all.read(AnyFormat.of(all.options(), columns));
    List<String> expected = new ArrayList<>();
    for (int start = 0; start < records.size(); start += Batch.CAPACITY - 1) {
      Input few =
          lines(
              "\n{}\n"
                  + String.join(
                      "\n",
                      records.subList(start, Math.min(records.size(), start + Batch.CAPACITY - 1)))
                  + "\n");
      expected.addAll(few.read(AnyFormat.of(few.options(), columns)).stream().skip(1).toList());
    }
    assertThat(rows).isEqualTo(expected).hasSizeBetween(700, 1400);
  }

  private static String object(Random random, int depth) {
    List<String> scalars =
        List.of("1", "-0.50", "1e2", "123456789012", "null", "\"7\"", "\"\"", "\"NA\"");
    List<String> texts =
        List.of(
            "\"a\"",
            "\"é long text, past a word\"",
            "\"\\n\\u00e9\\\"\"",
            "\"\"",
            "true",
            "5",
            "[]",
            "[1, \"x\"]",
            "{\"t\":1}");
    StringJoiner fields = new StringJoiner(random.nextInt(9) == 0 ? ", " : ",", "{", "}");
    for (String key : List.of("n", "x", "t", "o")) {
      List<String> values = key.equals("n") ? scalars : texts;
      if (random.nextInt(5) > 0) {
        fields.add(
            "\""
                + key
                + "\":"
                + (key.equals("o") && depth > 0
                    ? object(random, depth - 1)
                    : values.get(random.nextInt(values.size()))));
      }
    }
    return fields.toString();
  }

  private Input lines(String text) throws IOException {
    return new Input(folder).file("e.jsonl", text);
  }
}
