package io.mrspec.jobs.weather;

import static io.mrspec.core.row.Aggregates.count;
import static io.mrspec.core.row.Aggregates.sum;

import io.mrspec.core.format.Field;
import io.mrspec.core.format.LineFormat;
import io.mrspec.core.format.Table;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RowMapper;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.row.Schema;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;

/** Writes each temperature under its month, or whatever else the options group by. */
public final class TemperatureMapper extends RowMapper<Text, Readings> {
  /** What a date is filed under, or a label. It has the name of the option that chooses it. */
  static final Column KEY = Column.text("date");

  static final Column TEMPERATURE = Column.number("temperature");
  static final Column SUM = sum(TEMPERATURE);
  static final Column COUNT = count(TEMPERATURE);
  static final Schema SCHEMA = Schema.by(KEY).aggregating(SUM, COUNT);

  @Override
  protected Schema schema(Configuration conf) {
    return SCHEMA;
  }

  @Override
  protected RowReader reader(Configuration conf) {
    WeatherOptions options = Options.read(conf, WeatherOptions.class);
    return switch (options.format()) {
      case TABLE ->
          Table.of(
              options.table(),
              key(options).named("date", "month").from(options.date()),
              Temperatures.field(options.missing(), options.scale())
                  .named("temperature", "temp")
                  .from(options.temperature()));
      case NCDC -> new LineFormat(List.of(KEY, TEMPERATURE), new IsdRecords(options));
      case GHCN -> new Ghcn(options).table();
    };
  }

  static Field<?> key(WeatherOptions options) {
    return options.by() == GroupBy.LABEL
        ? Field.text(KEY).required().advising("it must be a label")
        : Field.date(KEY)
            .as(options.by()::keyOf)
            .pattern(options.dateFormat())
            .required()
            .advising("group by any text with -p by=label");
  }
}
