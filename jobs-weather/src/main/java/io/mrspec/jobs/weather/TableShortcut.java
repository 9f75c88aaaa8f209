package io.mrspec.jobs.weather;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.SumBatch;
import io.mrspec.core.table.Column;
import io.mrspec.core.table.PlainNumbers;
import io.mrspec.core.table.RawRows;
import io.mrspec.core.table.Shortcut;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Reads the rows that have a plain temperature, and a label or a date that is known. */
final class TableShortcut implements Shortcut {
  private final Column keyColumn;
  private final @Nullable DateKeys dates;
  private final Temperatures temperatures;
  private final Emitter<Text, Readings> out;
  private final SumBatch readings = new SumBatch(RawRows.MAX_SIZE);

  /** Without {@code dates}, the key's column holds labels. */
  TableShortcut(
      Column keyColumn,
      Optional<DateKeys> dates,
      Temperatures temperatures,
      Emitter<Text, Readings> out) {
    this.keyColumn = keyColumn;
    this.dates = dates.orElse(null);
    this.temperatures = temperatures;
    this.out = out;
  }

  @Override
  public void read(RawRows rows) {
    temperatures.readPlain(rows, readings.first);
    makeSums(rows);
    rows.texts(rows.indexOf(keyColumn), readings.from, readings.to);
    if (dates == null) {
      rows.leaveEmpty(readings.from, readings.to);
    } else {
      dates.findAll(rows.bytes(), readings.from, readings.to, rows.size(), readings.from);
      leaveNewDates(rows);
    }
  }

  @Override
  public void write(RawRows rows, int start, int end) throws IOException, InterruptedException {
    if (dates == null) {
      out.addAll(rows.bytes(), readings, start, end);
    } else {
      out.addAll(dates.keys(), readings, start, end);
    }
  }

  private void makeSums(RawRows rows) {
    long[] first = readings.first;
    long[] second = readings.second;
    for (int row = 0, size = rows.size(); row < size; row++) {
      long unscaled = PlainNumbers.unscaled(first[row]);
      int scale = PlainNumbers.scale(first[row]);
      if (!Reading.isUsual(unscaled, scale)) {
        rows.leave(row);
      }
      first[row] = Readings.firstOf(unscaled, scale);
      second[row] = Readings.secondOf(unscaled, scale);
    }
  }

  private void leaveNewDates(RawRows rows) {
    int[] numbers = readings.from;
    for (int row = 0, size = rows.size(); row < size; row++) {
      if (numbers[row] == DateCache.ABSENT) {
        rows.leave(row);
      }
    }
  }
}
