package io.mrspec.jobs.weather;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class TemperaturesTest {
  @Test
  void readsUnitsAndCountsWhatIsMissing() throws Exception {
    WeatherFiles files = new WeatherFiles("missing", "-999, M");
    assertThat(
            files.read(
                "March 2024;\nmonth;temp\nJan;NA\n1;3 °C\n1;-999.0\n1;m\n1;\n1;1,234\n1;−2℃"))
        .containsExactly("01=3", "01=1.234", "01=-2");
    assertThat(files.missing()).isEqualTo(4);
  }

  @Test
  void refusesValuesPastTheRangeAndOtherUnits() throws Exception {
    assertThat(new WeatherFiles("missing", "NA").read("1 -273.15\n1 999")).hasSize(2);
    for (String value : List.of("-273.1501", "999.00000000000000000001", "1e30", "70°F")) {
      assertThatThrownBy(() -> new WeatherFiles().read("1;1\n1;" + value))
          .hasMessageContainingAll(":2:", "-p missing=");
    }
  }

  @Test
  void refusesRowWhoseCellsHaveShifted() {
    assertThatThrownBy(() -> new WeatherFiles().read("1,5\n1,6\n1,12,5"))
        .hasMessageContainingAll(":3:", "3 cells");
    assertThatThrownBy(() -> new WeatherFiles().read("month temp rain\n1 5 0\n1 7 \n"))
        .hasMessageContainingAll(":3:", "2 cells");
  }

  @Property(tries = 60, seed = "11")
  void knownDatesGetTheKeysThatNewOnesDo(@ForAll long seed) throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> forms =
        List.of(
            "yyyy-MM",
            "yyyyMMdd",
            "yyyy-MM-dd",
            "yyyyMMddHH",
            "yyyy-MM-dd'T'HH:mm:ss",
            "d MMMM yyyy HH:mm",
            "yyyy年M月d日");
    StringBuilder text = new StringBuilder("date;temp\n");
    List<String> expected = new ArrayList<>();
    int days = 1 << random.nextInt(12);
    int form = random.nextInt(forms.size());
    for (int line = 0; line < 3000; line++) {
      java.time.LocalDateTime time =
          java.time.LocalDate.ofEpochDay(random.nextInt(days))
              .atStartOfDay()
              .plusSeconds(random.nextInt(86_400));
      String pattern = forms.get(random.nextInt(10) == 0 ? random.nextInt(forms.size()) : form);
      int value = random.nextInt(-50, 50);
      text.append(
          time.format(java.time.format.DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH))
              + ";"
              + value
              + "\n");
      if (value != 7) {
        expected.add(java.time.YearMonth.from(time) + "=" + 2 * value);
      }
    }

    assertThat(new WeatherFiles("missing", "7", "scale", "2").read(text.toString()))
        .isEqualTo(expected);
    assertThatThrownBy(() -> new WeatherFiles().read(text + "1970-02-30T10:00:00;1\n"))
        .hasMessageContaining(":3002:");
  }

  @Test
  void readsIsdRecords() throws Exception {
    // Station, date, then filler up to the temperature and its quality.
    String start = "0000" + "010010" + "99999" + "19500315" + "0".repeat(64);
    WeatherFiles files = new WeatherFiles("format", "ncdc");
    String text = start + "-00781\n" + start + "+99999\n\n" + start + "+01002\n";
    assertThat(files.read(text)).containsExactly("1950-03=-7.8");
    assertThat(files.missing()).isEqualTo(2);
    assertThat(new WeatherFiles("format", "ncdc", "by", "label").read(text))
        .containsExactly("010010-99999=-7.8");
    assertThatThrownBy(() -> files.read(start + "-0x781"))
        .hasMessageContainingAll(":1:", "88 to 92");
  }

  @Test
  void readsOneElementOfGhcn() throws Exception {
    WeatherFiles files = new WeatherFiles("format", "ghcn", "element", "tmax");
    String text =
        "XX1,19500101,TMAX,-75,,,E,\nXX1,19500101,PRCP,99999,,,E,\nXX1,19500102,TMAX,5,,I,E,0700\n";
    assertThat(files.read(text)).containsExactly("1950-01=-7.5");
    assertThat(files.missing()).isEqualTo(1);
  }

  @Property(tries = 100, seed = "10")
  void everyValueArrivesExactly(
      @ForAll long seed, @ForAll boolean isScaled, @ForAll boolean isQuoted) throws Exception {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (int line = 0; line < 200; line++) {
      String label = List.of("Oslo", "São Paulo", "北京").get(random.nextInt(3));
      BigDecimal value = any(random);
      value = value.intValue() == -99 ? value.negate() : value;
      String padded = random.nextInt(9) == 0 ? label + "\u00a0" : label;
      text.append(isQuoted ? '"' + padded + '"' : padded)
          .append(';')
          .append(value.toPlainString())
          .append("\r\n");
      expected.add(
          label + "=" + value.movePointLeft(isScaled ? 1 : 0).stripTrailingZeros().toPlainString());
    }
    assertThat(
            new WeatherFiles("by", "label", "scale", isScaled ? "0.1" : "").read(text.toString()))
        .isEqualTo(expected);
  }

  private static BigDecimal any(Random random) {
    BigDecimal value = new BigDecimal(random.nextDouble(-273, 999));
    return value.setScale(random.nextInt(random.nextBoolean() ? 4 : 25), RoundingMode.DOWN);
  }
}
