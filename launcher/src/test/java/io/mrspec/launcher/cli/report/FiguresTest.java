package io.mrspec.launcher.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.text.Counts;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest {
  @Property
  void groupsDigitsAsTheRootLocaleDoes(@ForAll long number) {
    assertThat(Counts.of(number)).isEqualTo(String.format(Locale.ROOT, "%,d", number));
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0 B",
    "999, 999 B",
    "1000, 1.0 kB",
    "9960, 10 kB",
    "999600, 1.0 MB",
    "25e9, 25 GB"
  })
  void writesBytesInTheNearestUnit(double bytes, String text) {
    assertThat(Figures.bytes(bytes)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "0.012, 12 ms",
    "0.9999, 1.0 s",
    "59.96, 1 min 0 s",
    "125, 2 min 5 s",
    "7380, 2 h 3 min"
  })
  void writesDurationsInAtMostTwoUnits(double seconds, String text) {
    assertThat(Figures.duration(seconds)).isEqualTo(text);
  }

  @Test
  void onlyTheWholeIsAHundredPercent() {
    assertThat(Figures.percent(99_999, 100_000)).isEqualTo("99.9%");
    assertThat(Figures.percent(7, 7)).isEqualTo("100.0%");
    assertThat(Figures.percent(0, 0)).isEqualTo("0.0%");
  }
}
