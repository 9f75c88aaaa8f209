package io.mrspec.jobs.weather;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.table.TableReader;
import java.io.IOException;
import org.apache.hadoop.io.Text;

/** Writes each temperature under its month, or whatever else the options group by. */
public final class TemperatureMapper extends BlockMapper<Text, Readings> {
  private WeatherOptions options;
  private DateReader dateReader;

  @Override
  protected void setup(Context context) {
    options = Options.read(context.getConfiguration(), WeatherOptions.class);
    dateReader = new DateReader(options.by(), options.dateFormat());
  }

  @Override
  protected void mapBlocks(TextInput input, Emitter<Text, Readings> out)
      throws IOException, InterruptedException {
    ReadingSink sink = new ReadingSink(out);
    switch (options.format()) {
      case TABLE ->
          TableReader.read(
              input,
              options.table(),
              new TableSchema(options, dateReader),
              row -> row.emit(sink),
              parser -> parser.shortcut(out));
      case NCDC -> new IsdRecords(options, dateReader).read(input, sink);
      case GHCN -> {
        TableReader.read(
            input, options.table(), new GhcnSchema(options, dateReader), row -> row.emit(sink));
        if (input.lineCount() > 0) {
          input
              .listener()
              .failIfNoRecords(
                  input.file().name()
                      + ": no row has the element "
                      + options.element().orElseThrow()
                      + "; choose another with -p element=");
        }
      }
    }
    input.listener().countMissing(sink.missingCount());
  }
}
