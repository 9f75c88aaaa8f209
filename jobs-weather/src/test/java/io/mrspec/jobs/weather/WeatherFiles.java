package io.mrspec.jobs.weather;

import io.mrspec.core.input.InputListener;
import io.mrspec.core.plugin.Options;
import io.mrspec.harness.MapTask;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;

/** Runs one mapper over files, as a task would. */
final class WeatherFiles implements InputListener {
  private final JobConf conf = new JobConf(false);
  private final TemperatureMapper mapper = new TemperatureMapper();
  private long missing;

  /** Takes options as names and values in turn. */
  WeatherFiles(String... options) {
    for (int index = 0; index < options.length; index += 2) {
      Options.write(conf, WeatherOptions.class, options[index], options[index + 1]);
    }
    Options.read(conf, WeatherOptions.class);
    conf.setMapOutputKeyClass(Text.class);
    conf.setMapOutputValueClass(Readings.class);
  }

  /** Each of a file's readings as {@code key=value}. */
  List<String> read(String text) throws IOException, InterruptedException {
    List<String> readings = new ArrayList<>();
    new MapTask<Text, Readings>(
            conf,
            this,
            (key, one) ->
                readings.add(key + "=" + ((BigDecimal) one.cells().get(0)).toPlainString()))
        .run(mapper, text);
    return readings;
  }

  long missing() {
    return missing;
  }

  @Override
  public void countMissing(long count) {
    missing += count;
  }
}
