package io.mrspec.jobs.weather;

import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Plugin;
import java.util.List;

/** Sums and means of temperatures. */
public final class WeatherPlugin implements Plugin {
  @Override
  public List<Part> parts() {
    return List.of(
        Part.of(
                "temperatures",
                TemperatureMapper.class,
                "Each temperature under its month, as a sum with a count of 1")
            .withOptions(WeatherOptions.class),
        Part.of(
            "add-readings",
            ReadingsCombiner.class,
            "Adds up each month's sums and counts, as a combiner"),
        Part.of("readings-sum", SumReducer.class, "The exact sum of each month's temperatures"),
        Part.of(
            "readings-mean",
            MeanReducer.class,
            "The mean of each month's temperatures, half-even to two decimals"));
  }

  @Override
  public List<String> pipelines() {
    return List.of("temperature-sum", "temperature-average");
  }
}
