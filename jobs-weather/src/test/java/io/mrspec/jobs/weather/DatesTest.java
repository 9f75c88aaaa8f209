package io.mrspec.jobs.weather;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class DatesTest {
  private static final List<String> PATTERNS =
      List.of(
          "yyyy-MM",
          "yyyyMMdd",
          "yyyyMMddHHmm",
          "yyyy/M/d H:mm",
          "yyyy-MM-dd'T'HH:mm:ss.SSS'+01:00'",
          "dd.MM.yyyy",
          "M/d/yyyy h:mm:ss a",
          "d MMMM yyyy",
          "EEE MMM d HH:mm:ss yyyy",
          "dd/MMM/yyyy:HH:mm:ss",
          "yyyy年M月d日 H时m分");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-3",
        "202403.0",
        "03/2024",
        "Mar 2024",
        "2024 march",
        "2024年3月",
        "２０２４－０３－３１",
        "31-Mar-2024",
        "March 31st, 2024",
        "Sun, 31 Mar 2024 23:30:00 GMT",
        "2024-03-31 23:30:00-0800",
        "2024-03-31T23Z",
        "20240331T233000Z",
        "2024033123",
        "03/03/2024",
        "2024-03-31 9 pm"
      })
  void readsEachSpellingOfMonth(String date) throws Exception {
    assertThat(new WeatherFiles().read(date + ";1")).containsExactly("2024-03=1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0",
        "13",
        "-1",
        "3rd",
        "2024",
        "2024.1",
        "2023-02-29",
        "2024-13",
        "240105",
        "1701011200",
        "45322",
        "1/2/24",
        "Jan-24",
        "Total"
      })
  void refusesWhatIsNoSureMonth(String date) {
    assertThatThrownBy(() -> new WeatherFiles().read("1;1\n" + date + ";1"))
        .hasMessageContainingAll(":2:", "'" + date + "'", "-p ");
  }

  @Property(tries = 60, seed = "9")
  void cachedDatesAreThoseThatWereWritten(@ForAll long seed, @ForAll boolean namesPattern)
      throws Exception {
    Random random = new Random(seed);
    String pattern = PATTERNS.get(random.nextInt(PATTERNS.size()));
    DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
    StringBuilder text = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (int line = 0; line < 1500; line++) {
      LocalDateTime time =
          LocalDateTime.of(1999, 6, 1, 0, 0).plusSeconds(random.nextInt(50_000_000));
      text.append(formatter.format(time)).append("\t1\n");
      expected.add(time.toString().substring(0, "yyyy-MM".length()) + "=1");
    }
    assertThat(new WeatherFiles("date-format", namesPattern ? pattern : "").read(text.toString()))
        .as(pattern)
        .isEqualTo(expected);
  }

  @Test
  void settlesTheOrderForEachFileOfTask() throws Exception {
    WeatherFiles files = new WeatherFiles();
    assertThat(files.read("01/02/2024,1\n13/02/2024,1")).containsOnly("2024-02=1");
    assertThat(files.read("01/02/2024,1\n01/13/2024,1")).containsOnly("2024-01=1");
    assertThatThrownBy(() -> files.read("01/02/2024,1")).hasMessageContaining("-p date-format=");
  }

  @Test
  void refusesLaterDateInTheOtherOrder() {
    assertThatThrownBy(
            () -> new WeatherFiles().read("13/02/2024,1\n".repeat(1000) + "02/13/2024,1"))
        .hasMessageContainingAll(":1001:", "another order");
  }

  @Test
  void needsNoOrderForYears() throws Exception {
    assertThat(new WeatherFiles("by", "year").read("01/02/2024,1\n1999,2"))
        .containsExactly("2024=1", "1999=2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"YYYY-MM-dd", "yyyy-mm-dd", "DD/MM/yyyy", "%Y-%m", "MM/yyyy#"})
  void refusesPatternWithSlip(String pattern) {
    assertThatThrownBy(() -> new WeatherFiles("date-format", pattern))
        .hasMessageContainingAll("date-format", "dd/MM/yyyy");
  }
}
