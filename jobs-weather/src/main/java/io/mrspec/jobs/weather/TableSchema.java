package io.mrspec.jobs.weather;

import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.Columns;
import io.mrspec.core.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Picks a table's columns of dates and temperatures. */
record TableSchema(WeatherOptions options, DateReader dateReader) implements Schema<TableParser> {
  private static final List<String> DATE_NAMES = List.of("date", "month");
  private static final List<String> TEMPERATURE_NAMES = List.of("temperature", "temp");

  @Override
  public List<String> headerNames() {
    List<String> names =
        new ArrayList<>(options.date().isEmpty() ? DATE_NAMES : Columns.namesAmong(options.date()));
    names.addAll(
        options.temperature().map(List::of).map(Columns::namesAmong).orElse(TEMPERATURE_NAMES));
    return names;
  }

  @Override
  public TableParser bind(Columns columns) throws BadRowException {
    List<Column> dates = new ArrayList<>(columns.chosen("date", options.date()));
    if (dates.isEmpty()) {
      columns.named("date", DATE_NAMES).ifPresent(dates::add);
    }
    Optional<Column> found = columns.find("temperature", options.temperature(), TEMPERATURE_NAMES);
    // Only where one column is left for each can there be no doubt.
    if ((dates.isEmpty() || found.isEmpty()) && columns.count() != Math.max(1, dates.size()) + 1) {
      throw unknown(columns, dates.isEmpty(), found.isEmpty());
    }
    if (dates.isEmpty()) {
      dates.add(columns.firstFree("date", found.stream().toList()));
    }
    Column temperature = found.isPresent() ? found.get() : columns.firstFree("temperature", dates);
    columns.requireDistinct(Stream.concat(dates.stream(), Stream.of(temperature)).toList());
    return new TableParser(
        new RowKeys(columns, dates, dateReader),
        new Temperatures(columns, temperature, options, options.scale()));
  }

  private static BadRowException unknown(
      Columns columns, boolean lacksDate, boolean lacksTemperature) {
    if (lacksDate && lacksTemperature) {
      return columns.refusal(
          "can't tell which columns hold the date and the temperature", "date", "temperature");
    }
    String role = lacksDate ? "date" : "temperature";
    return columns.refusal("can't tell which column holds the " + role, role);
  }
}
