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
  private static final int AT_ONCE = 128;

  private final RowKeys keys;
  private final Temperatures temperatures;
  private final Reading reading = new Reading();
  private final int[] firstCells = new int[AT_ONCE];
  private final long[] values = new long[AT_ONCE];
  private final int[] keyLengths = new int[AT_ONCE];
  private final byte[] knownKeys = new byte[AT_ONCE * Long.BYTES + Cells.PADDING];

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
    int line = start;
    // Three short loops over a few lines run faster than one long one.
    for (int count = AT_ONCE; count == AT_ONCE; line += count) {
      count = readValues(rows, line, numbers);
      count =
          dates == null
              ? emitLabels(rows, rows.indexOf(keyColumn), count, out)
              : emitDates(findDates(rows, rows.indexOf(keyColumn), count, dates), out);
    }
    return line;
  }

  /** Returns how many lines from this one on have a plain temperature. */
  private int readValues(RawRows rows, int line, PlainNumbers numbers) {
    int column = rows.indexOf(temperatures.column());
    int most = Math.min(AT_ONCE, rows.size() - line);
    for (int index = 0; index < most; index++) {
      int cell = rows.firstCell(line + index);
      if (cell == RawRows.IRREGULAR) {
        return index;
      }
      long value = numbers.read(rows.bytes(), rows.from(cell + column), rows.to(cell + column));
      if (value == PlainNumbers.NONE
          || !Reading.isInRange(PlainNumbers.unscaled(value), PlainNumbers.scale(value))) {
        return index;
      }
      firstCells[index] = cell;
      values[index] = value;
    }
    return most;
  }

  private int findDates(RawRows rows, int column, int count, DateCache dates) {
    for (int index = 0; index < count; index++) {
      int cell = firstCells[index] + column;
      long known = dates.get(rows.bytes(), rows.from(cell), rows.to(cell));
      if (known == DateCache.ABSENT) {
        return index;
      }
      keyLengths[index] = DateKeys.put(known, knownKeys, index * Long.BYTES);
    }
    return count;
  }

  private int emitDates(int count, Emitter<Text, Readings> out)
      throws IOException, InterruptedException {
    for (int index = 0; index < count; index++) {
      emit(
          knownKeys,
          index * Long.BYTES,
          index * Long.BYTES + keyLengths[index],
          values[index],
          out);
    }
    return count;
  }

  private int emitLabels(RawRows rows, int column, int count, Emitter<Text, Readings> out)
      throws IOException, InterruptedException {
    for (int index = 0; index < count; index++) {
      int from = rows.from(firstCells[index] + column);
      int to = rows.to(firstCells[index] + column);
      if (!rows.isTrimmed(from, to)) {
        return index;
      }
      emit(rows.bytes(), from, to, values[index], out);
    }
    return count;
  }

  private static void emit(byte[] key, int from, int to, long value, Emitter<Text, Readings> out)
      throws IOException, InterruptedException {
    long unscaled = PlainNumbers.unscaled(value);
    int scale = PlainNumbers.scale(value);
    out.add(key, from, to, Readings.firstOf(unscaled, scale), Readings.secondOf(unscaled, scale));
  }
}
