package io.mrspec.jobs.weather;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.Columns;
import io.mrspec.core.table.Row;
import io.mrspec.core.table.RowParser;
import io.mrspec.core.table.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/**
 * GHCN-Daily as CSV, with one value on each row.
 *
 * <pre>station, yyyyMMdd, element, tenths, measurement flag, quality flag, source, time</pre>
 */
record GhcnSchema(WeatherOptions options, DateReader dateReader)
    implements Schema<GhcnSchema.Parser> {
  private static final int STATION = 1;
  private static final int DATE = 2;
  private static final int ELEMENT = 3;
  private static final int VALUE = 4;
  private static final int QUALITY = 6;
  private static final int ELEMENT_LENGTH = 4;
  private static final BigDecimal TENTH = new BigDecimal("0.1");

  @Override
  public List<String> headerNames() {
    return List.of();
  }

  @Override
  public Parser bind(Columns columns) throws BadRowException {
    if (columns.count() < VALUE) {
      throw new BadRowException(
          "a row of GHCN-Daily starts with a station, a date, an element and a value; leave out -p format= for other tables");
    }
    return new Parser(columns, this);
  }

  /** Reads the rows of the wanted element, and passes over the others. */
  static final class Parser implements RowParser {
    private final Bytes wanted = new Bytes();
    private final Bytes noValue = new Bytes().append("-9999");
    private final Column element;
    private final Column value;
    private final Column quality;
    private final RowKeys keys;
    private final Temperatures temperatures;
    private final Reading reading = new Reading();
    private boolean isWanted;

    private Parser(Columns columns, GhcnSchema schema) throws BadRowException {
      WeatherOptions options = schema.options();
      wanted.append(options.element().orElseThrow().strip().toUpperCase(Locale.ROOT));
      Column key =
          options.by() == GroupBy.LABEL ? columns.at("station", STATION) : columns.at("date", DATE);
      element = columns.at("element", ELEMENT);
      value = columns.at("value", VALUE);
      quality = columns.optional("quality flag", QUALITY);
      // The last cells are often empty throughout a file's first lines.
      columns.allowRaggedRows();
      keys = new RowKeys(columns, List.of(key), schema.dateReader());
      temperatures = new Temperatures(columns, value, options, TENTH);
    }

    @Override
    public boolean startsLikeRecord(Row row) {
      return temperatures.startsLikeNumber(row) || keys.startsLikeDate(row);
    }

    @Override
    public void parse(Row row) throws BadRowException {
      Bytes name = element.cell(row);
      if (name.length() != ELEMENT_LENGTH) {
        throw element.refusal(
            name, "is not one of GHCN-Daily, such as TMAX; leave out -p format= for other tables");
      }
      isWanted = name.sameAs(wanted);
      if (!isWanted) {
        return;
      }
      keys.read(row);
      if (quality.cellOrEmpty(row).length() > 0 || value.cell(row).sameAs(noValue)) {
        reading.setMissing();
      } else {
        temperatures.read(row, reading);
      }
    }

    void emit(ReadingSink sink) throws IOException, InterruptedException {
      if (isWanted) {
        sink.add(keys.key(), reading);
      }
    }
  }
}
