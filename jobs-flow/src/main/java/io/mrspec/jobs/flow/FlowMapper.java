package io.mrspec.jobs.flow;

import static io.mrspec.core.row.Aggregates.sum;

import io.mrspec.core.format.Field;
import io.mrspec.core.format.NumberField;
import io.mrspec.core.format.Table;
import io.mrspec.core.format.TableOptions;
import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.RowMapper;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.row.RowWriter;
import io.mrspec.core.row.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;

/** Writes each row of a table as a phone with its flow. */
public final class FlowMapper extends RowMapper<Text, Flow> {
  static final Column PHONE = Column.text("phone");
  static final Column UP = Column.number("up");
  static final Column DOWN = Column.number("down");
  static final Column TOTAL = Column.number("total");
  static final Schema SCHEMA = Schema.by(PHONE).aggregating(sum(UP), sum(DOWN));

  record Settings(
      @Option("The column of phone numbers, by number or header name") Optional<String> phone,
      @Option("The column of bytes sent") Optional<String> up,
      @Option("The column of bytes received") Optional<String> down,
      TableOptions table) {
    Settings {
      Table.checkChoices("phone", phone.stream());
      Table.checkChoices("up", up.stream());
      Table.checkChoices("down", down.stream());
    }
  }

  @Override
  protected Schema schema(Configuration conf) {
    return SCHEMA;
  }

  @Override
  protected RowReader reader(Configuration conf) {
    Settings settings = Options.read(conf, Settings.class);
    return Table.of(
            settings.table(),
            Field.text(PHONE)
                .from(settings.phone())
                .ofDigits()
                .cleanedBy(Phones::clean, Phones::isClean),
            bytes(UP).from(settings.up()),
            bytes(DOWN).from(settings.down()),
            bytes(TOTAL).optional().advising(FlowColumns.ONLY_THE_TOTAL))
        .guessing(FlowColumns::guess);
  }

  @Override
  protected void mapRow(Row row, RowWriter out) throws IOException, InterruptedException {
    if (!row.isMissing(TOTAL) && row.whole(TOTAL) != row.whole(UP) + row.whole(DOWN)) {
      throw new BadRowException(FlowColumns.ONLY_THE_TOTAL);
    }
    out.write(row);
  }

  private static NumberField bytes(Column column) {
    return Field.number(column)
        .whole()
        .required()
        .checkedOutside(-1, Long.MAX_VALUE, FlowMapper::checkBytes);
  }

  private static void checkBytes(BigDecimal count) {
    if (count.signum() < 0) {
      throw new BadRowException("is negative, which a count of bytes can't be");
    }
    if (count.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      throw new BadRowException("is past the limit of " + Long.MAX_VALUE + " bytes");
    }
  }
}
