package io.mrspec.core.parquet;

import static io.mrspec.core.internal.batch.StandardText.FIRST_DAY;
import static io.mrspec.core.internal.batch.StandardText.LAST_DAY;
import static io.mrspec.core.internal.batch.StandardText.MICROS_PER_DAY;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.parquet.ColumnCursor.Faults;
import io.mrspec.core.row.Column;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;

/** The conversions of dates and timestamps. DuckDB's {@code infinity} is none. */
final class ToTimes {
  private static final String OUT_OF_RANGE = "is not within the years 0 to 9999";
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;

  private ToTimes() {}

  record Days() implements Conversion {
    @Override
    public Column.Type type() {
      return Column.Type.DATE;
    }

    @Override
    public void convert(Stored stored, int count, int[] rows, Vector values, Faults faults) {
      for (int index = 0; index < count; index++) {
        set(values, rows[index], stored.words[index], 1, faults);
      }
    }
  }

  record Instants(TimeUnit unit) implements Conversion {
    @Override
    public Column.Type type() {
      return Column.Type.TIMESTAMP;
    }

    @Override
    public void convert(Stored stored, int count, int[] rows, Vector values, Faults faults) {
      for (int index = 0; index < count; index++) {
        set(values, rows[index], micros(stored.words[index], unit), MICROS_PER_DAY, faults);
      }
    }
  }

  /** As Spark writes them: {@code [nanosecond of the day: 8][Julian day: 4]}, little-endian. */
  record Int96() implements Conversion {
    @Override
    public Column.Type type() {
      return Column.Type.TIMESTAMP;
    }

    @Override
    public void convert(Stored stored, int count, int[] rows, Vector values, Faults faults) {
      for (int index = 0; index < count; index++) {
        int from = stored.from[index];
        long day = (int) EightBytes.word(stored.bytes, from + Long.BYTES, stored.to[index]);
        // A day far out of range stays out of it, and does not wrap.
        long near = Math.max(-2 * LAST_DAY, Math.min(day - JULIAN_DAY_OF_1970, 2 * LAST_DAY));
        long time = micros(EightBytes.word(stored.bytes, from), TimeUnit.NANOS);
        set(values, rows[index], near * MICROS_PER_DAY + time, MICROS_PER_DAY, faults);
      }
    }
  }

  /** The greatest long if there are too many. */
  static long micros(long count, TimeUnit unit) {
    if (unit == TimeUnit.MILLIS) {
      return java.util.concurrent.TimeUnit.MILLISECONDS.toMicros(count);
    }
    return unit == TimeUnit.NANOS ? Math.floorDiv(count, 1000) : count;
  }

  private static void set(Vector values, int row, long time, long perDay, Faults faults) {
    if (time >= FIRST_DAY * perDay && time < (LAST_DAY + 1) * perDay) {
      ((Numbers) values).packed()[row] = time << Packed.TAG_BITS | Packed.WHOLE;
    } else {
      faults.add(row, OUT_OF_RANGE);
    }
  }
}
