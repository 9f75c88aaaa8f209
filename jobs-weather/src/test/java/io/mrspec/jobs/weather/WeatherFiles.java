package io.mrspec.jobs.weather;

import io.mrspec.core.input.Cut;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.plugin.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.task.MapContextImpl;

/** Runs one mapper over files, as a task would. */
final class WeatherFiles implements InputListener {
  private final Configuration conf = new Configuration(false);
  private final TemperatureMapper mapper = new TemperatureMapper();
  private long missing;

  /** Takes options as names and values in turn. */
  WeatherFiles(String... options) {
    for (int index = 0; index < options.length; index += 2) {
      Options.write(conf, WeatherOptions.class, options[index], options[index + 1]);
    }
    mapper.setup(
        new WrappedMapper<LongWritable, Text, Text, Readings>()
            .getMapContext(
                new MapContextImpl<>(conf, new TaskAttemptID(), null, null, null, null, null)));
  }

  /** Each of a file's readings as {@code key=value}. */
  List<String> read(String text) throws IOException, InterruptedException {
    List<String> readings = new ArrayList<>();
    ObjectEmitter.Target<Text, Readings> target =
        (key, one) -> readings.add(key + "=" + one.sum().stripTrailingZeros().toPlainString());
    java.nio.file.Path file = Files.writeString(Files.createTempFile("weather", ".txt"), text);
    try (TextInput input = new TextFile(new Path(file.toUri()), conf).read(Cut.LINE, this)) {
      mapper.mapBlocks(input, new ObjectEmitter<>(target, Readings.class));
    } finally {
      Files.delete(file);
    }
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
