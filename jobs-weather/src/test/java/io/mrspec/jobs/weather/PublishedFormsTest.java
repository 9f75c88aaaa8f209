package io.mrspec.jobs.weather;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Invented readings, laid out as weather services and loggers lay theirs out. */
final class PublishedFormsTest {
  @Test
  void readsSpacedColumnsWithUnitsEstimatesAndRemarks() throws Exception {
    String text =
        """
        Northtown
        Location 100E 200N, Lat 50.1 Lon -1.2, 25m amsl
        A star marks an estimate, dashes a gap.
           yyyy  mm   tmax    tmin      af    rain     sun
                      degC    degC    days      mm   hours
           2019  11    ---     3.3     ---    85.0     ---
           2019  12    8.5*    2.0       4    20.1    44.0#
           2020   1   11.0     1.0       2    30.5    52.0#  Provisional
        """;
    assertThat(
            new WeatherFiles("date", "yyyy,mm", "temperature", "tmax", "missing", "---").read(text))
        .containsExactly("2019-12=8.5", "2020-01=11");
    assertThat(new WeatherFiles("date", "1,2", "temperature", "4", "skip", "2").read(text))
        .containsExactly("2019-11=3.3", "2019-12=2", "2020-01=1");
  }

  @Test
  void readsTableUnderOtherTablesThatHoldDatesAndNumbers() throws Exception {
    String text =
        """
        Namn;Nummer;Nät;Höjd
        Norrby;12345;Eget;2.0

        Från;Till;Höjd;Latitud;Longitud
        1961-01-01 00:00:00;2020-01-01 00:00:00;44.0;59.3;18.0

        Datum;Tid (UTC);Lufttemperatur;Kvalitet;;Utsnitt:
        1961-01-01;06:00:00;-1.5;G;;Granskade data, utom de senaste
        1961-02-01;12:00:00;0.5;G
        """;
    assertThat(new WeatherFiles("date", "Datum", "temperature", "Lufttemperatur").read(text))
        .containsExactly("1961-01=-1.5", "1961-02=0.5");
  }

  @Test
  void readsHeaderThatEndsLongComment() throws Exception {
    String text =
        "# 260  5.1  52.1  Plaats\n# TG : mean (in 0.1 degrees; -1 for less), by day\n".repeat(20)
            + "# STN,YYYYMMDD,   TG\n#\n  260,20200101,   12\n  260,20200201,     \n";
    assertThat(
            new WeatherFiles("date", "YYYYMMDD", "temperature", "TG", "scale", "0.1")
                .read(text.replace("\n#\n", "\n\n")))
        .containsExactly("2020-01=1.2");
    assertThat(new WeatherFiles("date", "STN", "temperature", "TG", "by", "label").read(text))
        .containsExactly("260=12");
  }

  @Test
  void findsNamesWithCommas() throws Exception {
    String text =
        """
        "Plot Title: 1"
        "#","Date Time, GMT+01:00","Temp, °C (S/N: 1, 2)","Stopped"
        1,2021-03-31 22:00,4.5,
        2,2021-03-31 23:00,,Logged
        """;
    assertThat(
            new WeatherFiles("date", "Date Time, GMT+01:00", "temperature", "Temp, °C (S/N: 1, 2)")
                .read(text))
        .containsExactly("2021-03=4.5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-99", "-99.0", "-99.9", "-99.90", "-99.99", "999", "999.0", "-99°C"})
  void refusesUsualMarkUnlessMarksOrScaleAreGiven(String mark) throws Exception {
    String text = "1;99.9\n1;-99.1\n1;" + mark + "\n";
    assertThatThrownBy(() -> new WeatherFiles().read(text))
        .hasMessageContainingAll(":3:", "-p missing=");
    assertThat(new WeatherFiles("missing", mark.replace("°C", "")).read(text))
        .containsExactly("01=99.9", "01=-99.1");
    assertThat(new WeatherFiles("missing", "NA").read(text)).hasSize(3);
    assertThat(new WeatherFiles("scale", "0.1").read(text)).hasSize(3);
  }
}
