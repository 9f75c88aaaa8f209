package io.mrspec.jobs.weather;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.table.BadRowException;
import io.mrspec.core.table.Cells;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.PlainNumbers;
import io.mrspec.core.table.RawRows;
import io.mrspec.core.table.Row;
import io.mrspec.core.table.RowParser;
import java.io.IOException;
import org.apache.hadoop.io.Text;

/** Reads the keys and temperatures of a table. */
final class TableParser implements RowParser {
  private final RowKeys keys;
  private final Temperatures temperatures;
  private final Reading reading = new Reading();
  private final byte[] knownKey = new byte[Cells.PADDING];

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

  /** Writes lines while they have a plain temperature, and a label or a date that is known. */
  int emitFrom(RawRows rows, int start, Emitter<Text, Readings> out)
      throws IOException, InterruptedException {
    PlainNumbers numbers = temperatures.plain().orElse(null);
    Column keyColumn = keys.column().orElse(null);
    if (numbers == null || keyColumn == null) {
      return start;
    }
    DateCache dates = keys.knownDates().orElse(null);
    int keyIndex = rows.indexOf(keyColumn);
    int valueIndex = rows.indexOf(temperatures.column());
    byte[] bytes = rows.bytes();
    int line = start;
    for (int cell;
        line < rows.size() && (cell = rows.firstCell(line)) != RawRows.IRREGULAR;
        line++) {
      long value = numbers.read(bytes, rows.from(cell + valueIndex), rows.to(cell + valueIndex));
      long unscaled = PlainNumbers.unscaled(value);
      int scale = PlainNumbers.scale(value);
      if (value == PlainNumbers.NONE || !Reading.isInRange(unscaled, scale)) {
        break;
      }
      int from = rows.from(cell + keyIndex);
      int to = rows.to(cell + keyIndex);
      long first = Readings.firstOf(unscaled, scale);
      long second = Readings.secondOf(unscaled, scale);
      long known = dates == null ? DateCache.ABSENT : dates.get(bytes, from, to);
      if (known != DateCache.ABSENT) {
        out.add(knownKey, 0, DateKeys.put(known, knownKey), first, second);
      } else if (dates == null && rows.isTrimmed(from, to)) {
        out.add(bytes, from, to, first, second);
      } else {
        break;
      }
    }
    return line;
  }
}
