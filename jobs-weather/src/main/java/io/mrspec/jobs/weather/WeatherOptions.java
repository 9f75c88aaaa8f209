package io.mrspec.jobs.weather;

import io.mrspec.core.format.Field;
import io.mrspec.core.format.MissingMarks;
import io.mrspec.core.format.Table;
import io.mrspec.core.format.TableOptions;
import io.mrspec.core.plugin.Option;
import io.mrspec.core.record.Decimal;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** The mapper's options. */
record WeatherOptions(
    @Option("The column of dates, by number or header name; or two, of years and months")
        List<String> date,
    @Option("The column of temperatures") Optional<String> temperature,
    @Option(value = "What to group by", byDefault = "month") GroupBy by,
    @Option("A java.time pattern for the dates, such as dd/MM/yyyy") Optional<String> dateFormat,
    @Option("What else marks a missing value, such as 9999.9") Optional<String> missing,
    @Option(value = "A factor for each value, such as 0.1 for tenths", byDefault = "1")
        BigDecimal scale,
    @Option(value = "A table, NOAA's ISD records, or GHCN-Daily CSV", byDefault = "table")
        Format format,
    @Option("The element to read from GHCN-Daily, such as TMAX") Optional<String> element,
    TableOptions table) {
  enum Format {
    TABLE,
    NCDC,
    GHCN
  }

  WeatherOptions {
    Table.checkChoices("date", date.stream());
    Table.checkChoices("temperature", temperature.stream());
    Field.date(TemperatureMapper.KEY).pattern(dateFormat);
    missing.ifPresent(marks -> new MissingMarks(Optional.of(marks)));
    BigDecimal factor = scale.stripTrailingZeros();
    require(
        factor.signum() != 0
            && factor.precision() <= Decimal.MAX_SCALE
            && Math.abs((long) factor.scale()) <= Decimal.MAX_SCALE,
        "option 'scale' must be a factor such as 0.1: not 0, and of 18 digits at most");
    require(
        element.isPresent() == (format == Format.GHCN),
        "options 'format' and 'element' go together, as in -p format=ghcn -p element=TMAX");
    boolean describesTable =
        !date.isEmpty()
            || temperature.isPresent()
            || dateFormat.isPresent()
            || factor.compareTo(BigDecimal.ONE) != 0;
    require(
        format == Format.TABLE || !describesTable,
        "NOAA's formats fix their columns and give °C; leave out the options date, temperature, date-format and scale");
    require(
        format != Format.NCDC || (table.skip() == 0 && table.separator().isEmpty()),
        "ISD records have no title and no separator; leave out the options skip and separator");
    require(
        by != GroupBy.LABEL || dateFormat.isEmpty(),
        "a label is any text; leave out the option date-format");
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
