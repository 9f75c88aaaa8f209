package io.mrspec.jobs.weather;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Row;
import io.mrspec.core.table.RowParser;
import io.mrspec.core.table.Shortcut;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.io.Text;

/** Reads the keys and temperatures of a table. */
final class TableParser implements RowParser {

  private final RowKeys keys;
  private final Temperatures temperatures;
  private final Reading reading = new Reading();

  TableParser(RowKeys keys, Temperatures temperatures) {
    this.keys = keys;
    this.temperatures = temperatures;
  }

  @Override
  public boolean startsLikeRecord(Row row) {
    return temperatures.startsLikeNumber(row)
        || keys.startsLikeDate(row)
        || (temperatures.isMarkedMissing(row) && keys.hasKey(row));
  }

  @Override
  public void parse(Row row) throws BadRowException {
    keys.read(row);
    temperatures.read(row, reading);
  }

  /** Writes the row last parsed. */
  void emit(ReadingSink sink) throws IOException, InterruptedException {
    sink.add(keys.key(), reading);
  }

  /** None for a key of several columns. */
  Optional<Shortcut> shortcut(Emitter<Text, Readings> out) {
    return keys.column().map(column -> new TableShortcut(column, keys.dates(), temperatures, out));
  }
}
