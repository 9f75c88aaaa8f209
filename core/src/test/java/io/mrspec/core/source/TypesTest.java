package io.mrspec.core.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.row.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TypesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          10.10 & -3 & +5 & 1.234,50 & 12,50 & NA & n/a    > number    > 10.10 -3 5 1234.5 12.5 ∅ ∅
          9007199254740993 & 12345678901234567890.5       > number    > 9007199254740993 12345678901234567890.5
          20260131 & 20260201                             > number    > 20260131 20260201
          007 & 12 & 13                                   > text      > 007 12 13
          1 & 1234567890123456789012345678901234567890    > text      > 1 1234567890123456789012345678901234567890
          192.168.100.200 & 192.168.100.201               > text      > 192.168.100.200 192.168.100.201
          1.5 & 1e3 & -inf & NaN                          > float     > 1.5 1000.0 -Infinity ∅
          0.30000000000000004 & 2                         > float     > 0.30000000000000004 2.0
          1 & 10000000000000000000000000000000000000000   > float     > 1.0 1.0E40
          TRUE & false & null                             > boolean   > true false ∅
          NA & DE & null                                  > text      > NA DE null
          2026-01-31 & 0001-01-01 & 2026/2/1 & 3 Feb 2026 > date      > 2026-01-31 0001-01-01 2026-02-01 2026-02-03
          01.02.2026 & 31.01.2026                         > date      > 2026-02-01 2026-01-31
          1/2/2026 & 1/31/2026                            > date      > 2026-01-02 2026-01-31
          2026-01 & 2026-02                               > text      > 2026-01 2026-02
          2026-01-31-05 & 2026-01-31-06                   > text      > 2026-01-31-05 2026-01-31-06
          2026-01-31 & 2026-01-31T23:30:00.25-01:00       > timestamp > 2026-01-31T00:00 2026-02-01T00:30:00.250
          1/31/2026 12:05 AM & 1/31/2026 8:05 pm          > timestamp > 2026-01-31T00:05 2026-01-31T20:05
          Sat, 31 Jan 2026 08:00:00 EST & 20260131T0805Z  > timestamp > 2026-01-31T13:00 2026-01-31T08:05
          2026年1月31日 下午12:05 & 2026/1/31 下午 12:05    > timestamp > 2026-01-31T12:05 2026-01-31T12:05
          2026-01-31 08:00 IST & 2026-01-31 09:00 IST     > text      > 2026-01-31 08:00 IST 2026-01-31 09:00 IST
          """)
  void infersTheTypeOfMostValues(String cells, String type, String values) throws Exception {
    Input input = column(cells.split(" & "));
    assertThat(input.columns("v")).endsWith("v (" + type + ")");
    assertThat(String.join(" ", input.rows("v"))).isEqualTo(values);
    assertThat(input.rejected).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          TBD & 5 & 7                       > v 'TBD' in column 2 is not a number
          $5 & 5 & 7                        > -p 'types=v: text'
          1,234 & 5 & 7                     > -p decimal=
          1.234 & 5,5 & 7                   > -p decimal=
          9007199254740993 & 1e3 & 7        > would lose digits as a float
          2026-02-30 & 2026-02-01 & 2026-02-02 > is not a date
          01/02/2026 & 01/01/2026 & 02/02/2026 > -p 'types=v: date day-first'
          yes & true & false                > is neither true nor false
          """)
  void rejectsTheRestOnlyWhereTheColumnIsUsed(String cells, String reason) throws Exception {
    Input input = column(cells.split(" & "));
    assertThat(input.rows("v")).hasSize(2);
    assertThat(input.rejected).singleElement().asString().startsWith("t.tsv:2: ").contains(reason);
    assertThat(input.rows("k")).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          007 & 12             > v: number           > 7 12
          10.10 & 1e3          > V: Text             > 10.10 1e3
          20260131             > v: date             > 2026-01-31
          20260131080500       > v: timestamp        > 2026-01-31T08:05
          2026-01-31 23:00-05  > v: date             > 2026-01-31
          01/02/2026           > v: date month-first > 2026-01-02
          1 & 0                > v: boolean          > true false
          """)
  void typesOverridesTheSample(String cells, String types, String values) throws Exception {
    assertThat(String.join(" ", column(cells.split(" & ")).with("types", types).rows("v")))
        .isEqualTo(values);
  }

  @Test
  void refusesTypesThatNameNoTypeOrNoColumn() throws Exception {
    assertThatThrownBy(() -> column("1").with("types", "v: int").survey())
        .hasMessageContaining("text, number, float");
    assertThatThrownBy(() -> column("1").with("types", "v").survey())
        .hasMessageContaining("zip: text");
    assertThatThrownBy(() -> column("1").with("types", "w: text").survey())
        .hasMessageContaining("names 'w', but the columns are 'k', 'v'");
  }

  @Test
  void takesWhatMissingListsForMissingInEveryColumn() throws Exception {
    assertThat(column("-", "-", "-999.0", "-999", "5").with("missing", "-, -999").rows("v"))
        .containsExactly("∅", "∅", "∅", "∅", "5");
    assertThat(column("?", "a").with("missing", "?").rows("v")).containsExactly("∅", "a");
    assertThat(column("9999-12-31", "2026-01-31").with("missing", "9999-12-31").rows("v"))
        .containsExactly("∅", "2026-01-31");
  }

  @ParameterizedTest
  @CsvSource({
    "12, 007, has a leading zero",
    "-0.5, -01.5, has a leading zero",
    "12, 0123456789, has a leading zero",
    "2026-01-31, 2026-01-31 08:00, has a time of day"
  })
  void rejectsACellOutsideTheSampleThatItsTypeWouldChange(String usual, String odd, String reason)
      throws Exception {
    Input input = large(60_000, row -> row == 2_400 ? odd : usual);
    assertThat(input.rows("v")).hasSize(59_999);
    assertThat(input.rejected)
        .singleElement()
        .asString()
        .startsWith("t.tsv:2402: ")
        .contains(reason, "types=");
  }

  @Test
  void samplesAllOfALargeFile() throws Exception {
    assertThat(large(60_000, row -> row < 59_990 ? "12" : "007").columns("v")).endsWith("(text)");
    assertThat(large(60_000, row -> row < 20_000 ? "x" : "12").columns("v")).endsWith("(number)");
    assertThat(large(60_000, row -> row == 3_000 ? "12" : "").columns("v")).endsWith("(number)");
    assertThat(large(60_000, row -> row < 30_000 ? "01/02/2026" : "13/02/2026").rows("v"))
        .startsWith("2026-02-01");
  }

  @Test
  void neverTakesNumbersForTextBecauseTheSampleHadNone() throws Exception {
    Input input = new Input(folder).file("t.tsv", "k\tv\na\t\n");
    Survey survey = input.survey("v");
    Column column = survey.columns().get(1);
    input.file("u.tsv", "k\tv\na\tword\nb\t12\n");
    assertThat(column.isUntyped()).isTrue();
    assertThat(input.read(survey.reader(List.of(column), false))).containsExactly("∅", "word");
    assertThat(input.rejected)
        .singleElement()
        .asString()
        .contains("u.tsv:3", "-p 'types=v: number'");
  }

  private Input large(int rows, IntFunction<String> cell) throws IOException {
    return column(IntStream.range(0, rows).mapToObj(cell).toArray(String[]::new));
  }

  private Input column(String... cells) throws IOException {
    return new Input(folder)
        .file(
            "t.tsv",
            Stream.of(cells).collect(Collectors.joining("\nsome key\t", "k\tv\nsome key\t", "\n")));
  }
}
