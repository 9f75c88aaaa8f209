package io.mrspec.jobs.sort;

import io.mrspec.core.format.Field;
import io.mrspec.core.format.FileColumns;
import io.mrspec.core.format.Table;
import io.mrspec.core.format.TableOptions;
import io.mrspec.core.parts.ValueOrder;
import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RowMapper;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.row.Schema;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;

/** Writes each row of a table as a composite key. The shuffle does the sorting. */
public final class KeyedRows extends RowMapper<SortKey, NullWritable>
    implements ValueOrder.Applied {
  private static final Column KEY = Column.cells("key");
  private static final Column VALUE = Column.number("value");
  private static final Column OTHERS = Column.cells("others");

  enum Keys {
    TEXT,
    NUMBER
  }

  record Settings(
      @Option(value = "The key's columns, by number or header name: 1,2 or city", byDefault = "1")
          List<String> key,
      @Option(value = "The column of numbers to sort each key's rows by", byDefault = "2")
          String value,
      @Option(value = "How key cells compare", byDefault = "text") Keys keys,
      TableOptions table) {
    Settings {
      Table.checkChoices("key", key.stream());
      Table.checkChoices("value", Stream.of(value));
    }
  }

  @Override
  protected Schema schema(Configuration conf) {

    Schema keyed = Schema.by(KEY);
    return (ValueOrder.isDescending(conf) ? keyed.thenByDescending(VALUE) : keyed.thenBy(VALUE))
        .thenBy(OTHERS);
  }

  @Override
  protected RowReader reader(Configuration conf) {
    Settings settings = Options.read(conf, Settings.class);
    Field<?> keyCell =
        settings.keys() == Keys.TEXT
            ? Field.text(Column.text("key"))
            : Field.number(Column.number("key"))
                .required()
                .advising(
                    "choose another column with -p key=, or compare keys as text with -p keys=text");
    return Table.of(
            settings.table(),
            Field.cells(KEY, keyCell).from(settings.key()),
            Field.number(VALUE).from(List.of(settings.value())).required(),
            Field.others(OTHERS))
        .guessing(FileColumns::allowRaggedLines);
  }
}
